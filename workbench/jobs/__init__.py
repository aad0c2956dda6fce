"""Running calls in other processes: a local pool or a cluster."""
