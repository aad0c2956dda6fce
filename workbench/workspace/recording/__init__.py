"""The recording on show: its view, pictures, tracks and sound."""
