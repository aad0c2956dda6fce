"""Trains with the full edition's PyTorch, and runs a speech transformer too small to need a download."""

import torch
import transformers

from installers.proof.exercise import phonotope
from workbench.workflows.example import example_corpus


def _tune_a_transformer() -> None:
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    settings = transformers.Wav2Vec2Config(**sizes, conv_dim=(8,) * 7, layerdrop=0)
    transformers.Wav2Vec2Model(settings).save_pretrained("tiny transformer")
    network = transformers.AutoModel.from_pretrained("tiny transformer", attn_implementation="eager")
    optimiser, sound, losses = torch.optim.AdamW(network.parameters(), 0.01), torch.randn(2, 4000), []
    for _ in range(10):
        optimiser.zero_grad()
        heard = network(sound, output_attentions=True)
        loss = (heard.last_hidden_state - 1).square().mean()
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
    assert heard.attentions
    assert losses[-1] < losses[0]


def main() -> None:
    learner = "--learner=kf", "--param=training.epochs=1"
    phonotope("train", example_corpus(), "--task=voicing", *learner, "--jobs=2", "-o", "network.phonotope")
    _tune_a_transformer()
    print(f"PyTorch {torch.__version__} trained, with transformers {transformers.__version__}")


if __name__ == "__main__":
    main()
