//! What people call the fields of a sheet.

use crate::language::{Phrase, phrase};

/// In English it is the field's own name, as `--map` takes it.
pub fn field_name(field: &str) -> Phrase {
    match field {
        "number" => phrase!("sheet-field-number"),
        "title" => phrase!("sheet-field-title"),
        "technician" => phrase!("sheet-field-technician"),
        "technician_2" => phrase!("sheet-field-technician-2"),
        "technician_3" => phrase!("sheet-field-technician-3"),
        "description" => phrase!("sheet-field-description"),
        "customer" => phrase!("sheet-field-customer"),
        "address" => phrase!("sheet-field-address"),
        "address_2" => phrase!("sheet-field-address-2"),
        "address_3" => phrase!("sheet-field-address-3"),
        "city" => phrase!("sheet-field-city"),
        "postcode" => phrase!("sheet-field-postcode"),
        "phone" => phrase!("sheet-field-phone"),
        "email" => phrase!("sheet-field-email"),
        "priority" => phrase!("sheet-field-priority"),
        "status" => phrase!("sheet-field-status"),
        "finished" => phrase!("sheet-field-finished"),
        "cancelled" => phrase!("sheet-field-cancelled"),
        "scheduled_at" => phrase!("sheet-field-scheduled-at"),
        "time" => phrase!("sheet-field-time"),
        "window" => phrase!("sheet-field-window"),
        "time_zone" => phrase!("sheet-field-time-zone"),
        "end_date" => phrase!("sheet-field-end-date"),
        "end_time" => phrase!("sheet-field-end-time"),
        "duration_minutes" => phrase!("sheet-field-duration-minutes"),
        "duration_hours" => phrase!("sheet-field-duration-hours"),
        "duration" => phrase!("sheet-field-duration"),
        "asset" => phrase!("sheet-field-asset"),
        "form" => phrase!("sheet-field-form"),
        "sku" => phrase!("sheet-field-sku"),
        "name" => phrase!("sheet-field-name"),
        "barcode" => phrase!("sheet-field-barcode"),
        "unit" => phrase!("sheet-field-unit"),
        other => other.into(),
    }
}
