"""What Discord offers of the browser board: `/web`, and the button on a panel."""
