"""The browser board: a second front end on the handlers. `page` holds what a browser runs."""
