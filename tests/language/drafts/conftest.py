from tests.support.model_server import model  # noqa: F401
from tests.support.window import window  # noqa: F401
