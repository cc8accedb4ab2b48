"""What is written about a job: the siting report, and its points and checks in words."""
