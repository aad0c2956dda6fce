"""How well a classifier did: the verdict first, and details on tabs."""
