"""Writing tables, figures and tiers without costing the user another file."""
