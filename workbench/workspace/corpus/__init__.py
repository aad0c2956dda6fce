"""The open corpus: its index, searches, atlas, and the jobs that go through it."""
