import pytest

from lexsem.runner.instantiation import instantiate_node

CONFIG_TARGET = "lexsem.models.pairs.config.PairModuleConfig"


@pytest.mark.parametrize("text", ["${oc.env:HOME}", "\\${oc.env:HOME}", "\\\\${a}${b}", "C:\\data\\$x", "${"])
def test_instantiate_node_never_resolves_an_interpolation(text):
    nested_node = {"_target_": CONFIG_TARGET, "name": [text]}
    config = instantiate_node({"_target_": CONFIG_TARGET, "name": text, "mark": nested_node})
    assert (config.name, config.mark.name) == (text, [text])
