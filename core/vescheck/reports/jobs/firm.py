"""Who a report is from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Firm:
    name: str = ""
    address: str = ""
    phone: str = ""
    email: str = ""
    signatory: str = ""
    role: str = ""
    registration: str = ""

    @property
    def contact(self) -> list[str]:
        lines = [*self.address.splitlines(), "  ·  ".join(filter(None, [self.phone, self.email]))]
        return [line for line in lines if line.strip()]
