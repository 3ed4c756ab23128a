from . import discrepancy, extension, location, move, part_request, report, worker
