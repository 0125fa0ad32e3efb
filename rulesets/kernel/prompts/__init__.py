"""What a seat is asked, as data: actions, their fields, and the values that fill them."""
