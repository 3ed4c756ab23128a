from . import download, sync, tus
