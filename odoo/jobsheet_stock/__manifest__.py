{
    "name": "Jobsheet: Van Stock",
    "summary": "Take the parts on field reports out of the technician's stock location",
    "version": "19.0.0.2.0",
    "category": "Field Service",
    "author": "The jobsheet authors",
    "license": "AGPL-3",
    "depends": ["jobsheet", "stock"],
    "auto_install": True,
    "data": [
        "security/ir.model.access.csv",
        "security/rules.xml",
        "views/discrepancy.xml",
        "views/worker.xml",
    ],
}
