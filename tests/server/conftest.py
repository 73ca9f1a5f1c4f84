import pytest

from lsp import Client
from support import SHOP


@pytest.fixture
def client():
    with Client() as started:
        yield started


@pytest.fixture
def shop(project):
    """Twelve serializers, and a misspelled one that another file uses."""
    return project.write(
        {
            **SHOP,
            "shop/views.py": "from shop.wishlist import WishlistSerialzer\n\nVIEW = WishlistSerialzer()\n",
        }
    )
