from . import attendance, extension, journal, timesheet
