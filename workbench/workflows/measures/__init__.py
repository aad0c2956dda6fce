"""The table of phonetic measures, with what a statistical model needs beside them."""
