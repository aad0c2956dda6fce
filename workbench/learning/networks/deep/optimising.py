"""How a batch changes the weights."""

import torch
from torch import Tensor, nn

_DECAY = 0.2
_MOMENTUM = 0.95
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
_NEWTON_SCHULZ_STEPS = 3
_FEWEST_ROWS_AND_COLUMNS = 32
_MOST_WEIGHTS = 1_000_000
"""Orthogonalising more would take longer than the batch itself."""


class Muon(torch.optim.Optimizer):
    """Orthogonalised momentum (Jordan et al., 2024), with steps as large as AdamW's.

    PyTorch's own refuses convolutions, and works in bfloat16, which many processors only emulate.
    """

    def __init__(self, weights: list[nn.Parameter]) -> None:
        super().__init__([{"params": weights}], {"lr": 0})

    @torch.no_grad()
    def step(self, _: None = None) -> None:  # type: ignore[override,unused-ignore]
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 1 - _MOMENTUM)
            change = _orthogonalised(weight.grad.lerp(momentum, _MOMENTUM).flatten(1))
            weight.mul_(1 - group["lr"] * _DECAY)
            weight.sub_(change.reshape(weight.shape), alpha=group["lr"] * 0.2 * max(change.shape) ** 0.5)


def _orthogonalised(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    linear, cubic, quintic = _NEWTON_SCHULZ
    # The steps are taken on the small square, so the wide matrix is multiplied only twice.
    matrix = matrix / (matrix.norm() + 1e-7)
    square = matrix @ matrix.T
    whole = identity = torch.eye(len(matrix), device=matrix.device)
    for _ in range(_NEWTON_SCHULZ_STEPS):
        factor = linear * identity + cubic * square + quintic * square @ square
        whole, square = factor @ whole, factor @ square @ factor
    return whole @ matrix


def optimisers_for(network: nn.Module) -> tuple[torch.optim.Optimizer, ...]:
    """Muon for the hidden matrices, and AdamW for the rest. The caller sets their rate at each step."""
    *hidden, last_weight, last_bias = (each for each in network.parameters() if each.requires_grad)
    matrices = [each for each in hidden if _suits_muon(each)]
    others = [*(each for each in hidden if not _suits_muon(each)), last_weight, last_bias]
    return Muon(matrices), torch.optim.AdamW(others, weight_decay=_DECAY, fused=True)


def _suits_muon(weight: Tensor) -> bool:
    rows, size = len(weight), weight.numel()
    return min(rows, size // rows) >= _FEWEST_ROWS_AND_COLUMNS and size <= _MOST_WEIGHTS
