//! Every address of the office. Nothing else is served, and the tests go through this same list.

use super::pages::{
    account, assets, board, files, forms, import, inbox, job, job_form, jobs, review, settings,
    technicians, users,
};
use super::pages::{api, erasure, language, other_systems, recurring, reports, stock, timesheets};
use super::route::{Access, Route};
use crate::common::limits::FILE_BYTES;
use crate::formats::WORKBOOK_BYTES;
use crate::server::admin::LOGO_BYTES;
use crate::server::admin::changes::RecordKind;
use crate::server::admin::users::Role;

const ANYONE: Access = Access::Anyone;
const VIEWER: Access = Access::User(Role::Viewer);
const DISPATCHER: Access = Access::User(Role::Dispatcher);
const ADMIN: Access = Access::User(Role::Admin);
const API_TOKEN: Access = Access::ApiToken;

pub static ROUTES: &[Route] = &[
    Route::get("/assets/{name}", ANYONE, assets::asset),
    Route::post("/language", ANYONE, language::choose),
    // Signing in
    Route::get("/sign-in", ANYONE, account::sign_in_page),
    Route::post("/sign-in", ANYONE, account::sign_in).with_password(),
    Route::get("/welcome/{link}", ANYONE, account::welcome_page),
    Route::post("/welcome/{link}", ANYONE, account::set_password).with_password(),
    Route::get("/account", VIEWER, account::page),
    Route::post("/account", VIEWER, account::change_password).with_password(),
    Route::post("/sign-out", VIEWER, account::sign_out),
    // Planning
    Route::get("/", VIEWER, board::page),
    Route::post("/move", DISPATCHER, board::move_jobs),
    Route::get("/jobs", VIEWER, jobs::page),
    Route::get("/new-job", DISPATCHER, job_form::new_page),
    Route::post("/new-job", DISPATCHER, job_form::add),
    Route::get("/known-customers", DISPATCHER, job_form::known_customers),
    Route::get("/recurring", VIEWER, recurring::page),
    // One job
    Route::get("/jobs/{job}", VIEWER, job::page),
    Route::get("/jobs/{job}/edit", DISPATCHER, job_form::edit_page),
    Route::post("/jobs/{job}/edit", DISPATCHER, job_form::save),
    Route::post("/jobs/{job}/status", DISPATCHER, job::set_status),
    Route::post("/jobs/{job}/repeat", DISPATCHER, recurring::repeat),
    Route::post("/jobs/{job}/messages", DISPATCHER, job::send_message),
    Route::post("/jobs/{job}/read", DISPATCHER, inbox::mark_read),
    Route::post("/jobs/{job}/documents", DISPATCHER, job::attach).with_upload(FILE_BYTES),
    Route::post("/jobs/{job}/documents/{document}/remove", DISPATCHER, job::detach),
    Route::get("/files/{file}", VIEWER, files::file),
    // What waits for the office
    Route::get("/inbox", VIEWER, inbox::page),
    Route::get("/review", VIEWER, review::list),
    Route::get("/review/{entry}", VIEWER, review::page),
    Route::post("/review/{entry}", DISPATCHER, review::rule),
    Route::post("/part-requests/{request}", DISPATCHER, stock::answer_request),
    Route::post("/discrepancies/{discrepancy}", DISPATCHER, stock::settle),
    // What was done
    Route::get("/reports", VIEWER, reports::page),
    Route::get("/export", VIEWER, reports::export),
    Route::get("/reports/{report}/copy", VIEWER, reports::customer_copy),
    Route::post("/reports/{report}/copy", DISPATCHER, reports::send_copy),
    Route::post("/reports/{report}/return", DISPATCHER, reports::send_back),
    Route::post("/copies/{copy}/cancel", DISPATCHER, reports::cancel_copy),
    Route::get("/timesheets", VIEWER, timesheets::page),
    Route::get("/stock", VIEWER, stock::page),
    Route::post("/stock", DISPATCHER, stock::change),
    // Setting the firm up
    Route::get("/import", DISPATCHER, import::page),
    Route::post("/import", DISPATCHER, import::import).with_upload(WORKBOOK_BYTES),
    Route::get("/technicians", VIEWER, technicians::page),
    Route::post("/technicians", ADMIN, technicians::add),
    Route::post("/technicians/invite", ADMIN, technicians::invite),
    Route::post("/technicians/recovery-code", ADMIN, technicians::recovery_code),
    Route::post("/technicians/change", ADMIN, technicians::change),
    Route::get("/logo", VIEWER, settings::logo),
    Route::get("/settings", ADMIN, settings::page),
    Route::post("/settings/firm", ADMIN, settings::save_firm).with_upload(LOGO_BYTES),
    Route::post("/settings/mail", ADMIN, settings::save_mail),
    Route::post("/settings/terminals", ADMIN, settings::save_terminals),
    Route::get("/settings/forms", ADMIN, forms::page),
    Route::post("/settings/forms", ADMIN, forms::publish).with_upload(WORKBOOK_BYTES),
    Route::get("/settings/users", ADMIN, users::page),
    Route::post("/settings/users", ADMIN, users::add),
    Route::post("/settings/users/change", ADMIN, users::change),
    Route::get("/settings/api", ADMIN, other_systems::page),
    Route::post("/settings/api", ADMIN, other_systems::change),
    Route::get("/settings/erase", ADMIN, erasure::page),
    Route::post("/settings/erase", ADMIN, erasure::erase),
    // For other systems
    Route::get("/api/v1/jobs", API_TOKEN, |request| api::list(request, RecordKind::Job)),
    Route::get("/api/v1/reports", API_TOKEN, |request| api::list(request, RecordKind::Report)),
    Route::get("/api/v1/messages", API_TOKEN, |request| api::list(request, RecordKind::Message)),
    Route::get("/api/v1/contacts", API_TOKEN, |request| api::list(request, RecordKind::Contact)),
    Route::get("/api/v1/files/{file}", API_TOKEN, files::file),
];
