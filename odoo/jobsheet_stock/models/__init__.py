from . import discrepancy, extension, journal, location, move, part_request, report, worker
