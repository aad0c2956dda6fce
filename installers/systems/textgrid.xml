<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-praat-textgrid">
    <comment>Praat TextGrid</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.TextGrid"/>
  </mime-type>
</mime-info>
