"""Reading and writing CSV tables, and writing Excel workbooks."""
