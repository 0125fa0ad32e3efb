"""Finding the browser that the page is tested in."""

import os
import shutil

NO_CHROMIUM = "there is no Chromium on PATH, and CHROMIUM does not name one"


def chromium():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)
