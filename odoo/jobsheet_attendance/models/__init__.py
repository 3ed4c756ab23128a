from . import attendance, extension, timesheet
