import pytest

from lsp import Client
from support import SHOP, TOPICS, python_classes


@pytest.fixture
def client():
    with Client() as started:
        yield started


@pytest.fixture
def store(project):
    """Twelve repositories and one that lacks the label, and `Api` in four names against `API` in three."""
    repositories = [f"{topic}Repository" for topic in TOPICS]
    clients = [f"{topic}{'API' if at % 2 else 'Api'}Client" for at, topic in enumerate(TOPICS[:7])]
    return project.write(
        {
            "data/repositories.py": python_classes(repositories, "Repository"),
            "data/voucher.py": python_classes(["Voucher"], "Repository"),
            "web/clients.py": python_classes(clients, "Client"),
            "main.py": python_classes(["Application"], "App"),
        }
    )


@pytest.fixture
def shop(project):
    """Twelve serializers, and a misspelled one that another file uses."""
    return project.write(
        {
            **SHOP,
            "shop/views.py": "from shop.wishlist import WishlistSerialzer\n\nVIEW = WishlistSerialzer()\n",
        }
    )
