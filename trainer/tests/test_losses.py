import pytest
import torch

from trainer.distilling import spread_loss


@pytest.mark.parametrize(("miss", "slope"), [(0.5, 0.5), (1, 0), (5, -4), (10, -8), (1000, -8)])
def test_the_spread_is_drawn_to_the_miss_with_a_bounded_slope(miss, slope):
    log_spread = torch.zeros(1, requires_grad=True)
    spread_loss(log_spread, torch.tensor([float(miss)])).backward()
    assert log_spread.grad.item() == pytest.approx(slope, abs=1e-5)
