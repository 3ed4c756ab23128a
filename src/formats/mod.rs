//! The files that people bring and take: forms, job sheets and reports in, and exports out.
//!
//! Nothing here touches a database. A reader of sheets gives all their faults at once.

mod customer_copy;
mod export;
mod job_sheet;
mod parts_sheet;
mod report_file;
mod stock_sheet;
mod table;
mod wording;
mod workbook;
mod xlsform;

pub use customer_copy::{CopyEmail, CustomerCopy};
pub use export::{Export, ExportError, local_time, write_table};
pub use job_sheet::{Commas, Conventions, FieldsError, job_fields, job_from_fields, read_jobs};
pub use parts_sheet::read_parts;
pub use report_file::{ReportFile, ReportFileError};
pub use stock_sheet::read_stock;
pub use table::field_name;
pub use table::{Layout, Rows, TableError};
pub use wording::add_wording;
pub use workbook::{FileError, MOST_BYTES as WORKBOOK_BYTES};
pub use xlsform::{Compiled, FormError, Remark, compile_form, sample_forms};
