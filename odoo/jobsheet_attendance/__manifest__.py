{
    "name": "Jobsheet Attendance",
    "summary": "Clock in and out on jobsheet terminals, offline",
    "version": "19.0.0.2.0",
    "category": "Field Service",
    "author": "The jobsheet authors",
    "license": "AGPL-3",
    "depends": ["jobsheet", "hr_attendance"],
    "auto_install": True,
    "data": ["security/rules.xml", "views/attendance.xml"],
}
