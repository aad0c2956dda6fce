import pytest

from tests.benchmarks import engine as benchmark
from tests.benchmarks.engine_clouds import KINDS
from tests.benchmarks.engine_peers import ENGINES
from workbench.topology import delay_embed, rips_persistence


@pytest.mark.parametrize(
    ("peer", "agrees"), [(ENGINES["ripser"], True), (lambda m: rips_persistence(2 * m), False)]
)
def test_the_benchmark_notices_whether_bars_agree(speech, monkeypatch, capsys, peer, agrees):
    monkeypatch.setitem(KINDS, "speech", lambda _corpus: [delay_embed(*speech[0])[:60]])
    monkeypatch.setitem(ENGINES, "peer", peer)
    monkeypatch.setattr(benchmark, "peak_megabytes", lambda *_: 0.0)
    assert benchmark.compare_engines("speech", None, ["peer"]) == agrees
    assert ("DIFFER" in capsys.readouterr().out) != agrees


def test_topcap_features_equal_those_of_the_plain_script(speech):
    assert benchmark.compare_topcap([speech[0][0], speech[10][0], speech[20][0][:600]])
