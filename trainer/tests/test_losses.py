import itertools
import math

import pytest
import torch

from trainer.distilling import Pool, spread_loss


@pytest.mark.parametrize(("miss", "slope"), [(0.5, 0.5), (1, 0), (5, -4), (10, -8), (1000, -8)])
def test_the_spread_is_drawn_to_the_miss_with_a_bounded_slope(miss, slope):
    log_spread = torch.zeros(1, requires_grad=True)
    spread_loss(log_spread, torch.tensor([float(miss)])).backward()
    assert log_spread.grad.item() == pytest.approx(slope, abs=1e-5)


@pytest.mark.parametrize(("room", "batches"), [(math.inf, 50), (1000, 5), (1, 1)])
def test_a_pool_keeps_no_more_batches_than_fit(room, batches):
    pool = Pool(itertools.repeat([torch.zeros(4, 10), torch.zeros(4, 2)]), 50, room)
    assert len(pool.columns[0]) == 4 * batches
