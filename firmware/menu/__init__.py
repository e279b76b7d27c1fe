"""The menu and the self-test: pages that ask for actions."""
