from checker.mistakes import Edit


class NoRelu(Edit):
    """There is no relu between the layers, so the network is still linear."""

    inside = "forward"
    old, new = "torch.relu(self.hidden(x))", "self.hidden(x)"


class GradientsAddUp(Edit):
    """The gradients of earlier steps are never cleared, so they add up. Call zero_grad() in every step."""

    inside = "train"
    old, new = "optimizer.zero_grad()", "pass"
