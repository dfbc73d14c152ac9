"""Goes into the site's standard libraries, where Python imports it early in its start.

zipimport inflates and unmarshals each module twice: for its file name, and then for its code.
"""

import zipimport
from functools import lru_cache

_internals = vars(zipimport)
_internals["_get_module_code"] = lru_cache(maxsize=1)(_internals["_get_module_code"])
