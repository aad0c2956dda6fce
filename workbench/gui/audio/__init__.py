"""Loudspeaker and microphone. Qt loads its multimedia libraries only when one is first used."""
