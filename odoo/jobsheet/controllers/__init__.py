from . import download, sync, tus, wait
