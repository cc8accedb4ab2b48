"""The chapters of the siting report, one to a file. `outline` lists them."""
