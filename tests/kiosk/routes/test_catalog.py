import pytest

from goodfellow.core.errors import InputError
from goodfellow.kiosk.routes.catalog import Catalog
from goodfellow.kiosk.wire.agent import Choices


def test_a_model_is_picked_among_those_configured():
    offers = Catalog(["practice"], ["small", "large"])

    assert [offers.request("tea", Choices(model=model)).model for model in ("large", None, "")] == ["large", None, None]
    with pytest.raises(InputError, match="choose from small, large"):
        offers.request("tea", Choices(model="huge"))
