"""Neural networks with topological layers. Only the package `deep` needs PyTorch."""
