import copy

import pytest
import torch
from torch.nn.functional import cross_entropy

from focal_eval.fscil.flat_loss import (
    Classifier,
    base_loss,
    noisy_weights,
    prototype_drift,
    with_noise,
)
from focal_eval.fscil.recipe import Recipe
from focal_eval.fscil.speed import plain_loss

CLASSES = torch.tensor([2, 0, 2, 0, 0, 3])


def seeded(seed=0):
    return torch.Generator().manual_seed(seed)


@pytest.fixture
def model():
    torch.manual_seed(0)
    return Classifier("resnet20", 4).double()


@pytest.fixture
def pixels():
    return torch.randn(6, 3, 8, 8, generator=seeded()).double()


def gradient(loss, model):
    return torch.cat([one.flatten() for one in torch.autograd.grad(loss, list(model.parameters()))])


@pytest.mark.parametrize(("name", "size"), [("resnet20", 272_000), ("resnet18", 11_169_000)])
def test_the_networks_have_their_usual_size_and_four_noisy_convolutions(name, size):
    network = Classifier(name, 2).network
    assert sum(one.numel() for one in network.parameters()) == pytest.approx(size, abs=1000)
    last = [one for one in network.parameters() if one.shape[2:] == (3, 3)][-4:]
    assert list(map(id, noisy_weights(network.tail).values())) == list(map(id, last))


def test_noise_fills_the_bound_and_is_gone_exactly_after_each_draw(model, pixels):
    tail, maps = model.float().eval().network.tail, model.network.trunk(pixels.float())
    before, clean, random, used = copy.deepcopy(tail), tail(maps), seeded(), []
    tail[1].conv2.register_forward_pre_hook(lambda layer, _: used.append(layer.weight.clone()))
    for _ in range(3):
        assert not torch.equal(with_noise(tail, maps, 0.005, random), clean)
        assert all(map(torch.equal, tail.parameters(), before.parameters()))
    noise = torch.stack(used) - before[1].conv2.weight
    assert (noise.min().item(), noise.max().item()) == pytest.approx((-0.005, 0.005), rel=1e-3)
    assert not torch.equal(noise[0], noise[1])
    assert torch.equal(tail(maps), clean)


def test_the_drift_is_that_of_each_class_mean():
    noisy, clean = torch.randn(2, 6, 5, generator=seeded())
    each = [noisy[n == CLASSES].mean(0).dist(clean[n == CLASSES].mean(0)) ** 2 for n in (0, 2, 3)]
    assert prototype_drift(noisy, clean, CLASSES).item() == pytest.approx(sum(each).item() / 3)


def test_the_prototype_term_has_a_gradient_that_matches_finite_differences(model, pixels):
    def term():
        whole, without = Recipe(), Recipe(fixing=False)
        losses = [base_loss(model, pixels, CLASSES, one, seeded()) for one in (whole, without)]
        return losses[0] - losses[1]

    for weight in (model.network.tail[0].conv1.weight, model.network.trunk[0].weight):
        before = term()
        (slope,) = torch.autograd.grad(before, weight)
        assert slope.norm() > 1e-3
        weight.detach().add_(1e-8 * slope / slope.norm())
        assert ((term() - before) / 1e-8).item() == pytest.approx(slope.norm().item(), rel=1e-3)


def test_sharing_the_trunk_changes_neither_the_loss_nor_its_gradient(model, pixels):
    ours, plain = (x(model, pixels, CLASSES, Recipe(), seeded()) for x in (base_loss, plain_loss))
    torch.testing.assert_close(ours, plain)
    torch.testing.assert_close(gradient(ours, model), gradient(plain, model))


def test_without_noise_the_loss_is_cross_entropy(model, pixels):
    loss = base_loss(model, pixels, CLASSES, Recipe(noise=False), seeded())
    assert loss == cross_entropy(model.head(model.network(pixels)), CLASSES)
