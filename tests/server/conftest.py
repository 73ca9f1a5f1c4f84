import pytest

from lsp import Client
from support import SERIALIZERS


@pytest.fixture
def client():
    with Client() as started:
        yield started


@pytest.fixture
def shop(project):
    """Twelve serializers, and a misspelled one that another file uses."""
    return project.write(
        {
            "shop/__init__.py": "",
            "shop/serializers.py": SERIALIZERS,
            "shop/wishlist.py": "class WishlistSerialzer(Serializer):\n    pass\n",
            "shop/views.py": "from shop.wishlist import WishlistSerialzer\n\nVIEW = WishlistSerialzer()\n",
        }
    )
