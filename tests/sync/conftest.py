from tests.support.standin import standin, standin_server

__all__ = ["standin", "standin_server"]
