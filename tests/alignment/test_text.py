import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from workbench.analyses.alignment.lexicon import Lexicon
from workbench.phonology.pronouncing import ENGLISH_PHONES, without_stress
from workbench.phonology.transcripts import read_transcript


def readings(text):
    [written] = read_transcript(text)
    return [" ".join(reading) for reading in written.readings]


def test_punctuation_quotes_and_hyphens_are_not_words():
    text = "“Well—it’s ‘well-known’,” (she said)… 'twas the dogs' [laughs] e.g.\ncafe\u0301!"
    expected = "Well it's well known she said twas the dogs [laughs] e.g. café"
    assert " ".join(each.text for each in read_transcript(text)) == expected


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("1984", "nineteen eighty four"),
        ("1984", "one thousand nine hundred and eighty four"),
        ("1,200", "a thousand two hundred"),
        ("21st", "twenty first"),
        ("3.14", "three point one four"),
        (".5", "point five"),
        ("$5.50", "five dollars and fifty cents"),
        ("£1", "one pound"),
        ("€2.5 million", "two point five million euros"),
        ("1960s", "nineteen sixties"),
        ("66s", "sixty sixes"),
        ("9:05", "nine oh five"),
        ("007", "oh oh seven"),
        ("Dr.", "doctor"),
        ("St.", "street"),
        ("%", "percent"),
        ("U.S.A.", "u. s. a."),
        ("the_", "the"),
    ],
)
def test_what_may_be_said_is_among_the_readings(written, said):
    assert said in readings(written)


def test_capitals_may_be_letters_unless_the_whole_text_is_in_them():
    assert read_transcript("the WHO")[1].readings == (("who",), ("w.", "h.", "o."))
    assert read_transcript("THE WHO")[1].readings == (("who",),)


@pytest.mark.parametrize(
    ("word", "phones"),
    [
        ("read", "R IY1 D"),
        ("naïve", "N AY2 IY1 V"),
        ("unsmooth", "AH0 N S M UW1 DH"),
        ("birch's", "B ER1 CH IH0 Z"),
        ("wug", "W AH G"),
        ("blig", "B L IH G"),
        ("splide", "S P L AY D"),
        ("xkcd", "EH1 K S K EY1 S IY1 D IY1"),
    ],
)
def test_words_are_looked_up_built_or_guessed(word, phones):
    assert tuple(phones.split()) in Lexicon({}).pronunciations(word)


@given(st.text() | st.text("0123456789$£,.:' stndrhmilo-[]٣²"))
@example("9" * 5000)
@example("$1." + "9" * 5000)
@example("İ.İ. ſ.ſ. 1ſt 5 mİllion $5 mıllion")
def test_any_text_gives_a_few_readings_in_the_models_phones(text):
    for written in read_transcript(text):
        assert 0 < len(written.readings) <= 16
        for reading in written.readings:
            assert 0 < len(reading) <= 40
            assert all(
                ENGLISH_PHONES.issuperset(without_stress(each))
                for word in reading
                for each in Lexicon({}).pronunciations(word)
            )
