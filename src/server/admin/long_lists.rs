//! Reading a list that may be too long to hold, an item at a time.

use rusqlite::{Connection, Params, Row};

use crate::server::Error;

/// Gives `visit` the items that `read` makes of each row. The inner error is that of `visit`.
pub(super) fn visit_rows<I: IntoIterator, E>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    mut read: impl FnMut(&Row<'_>) -> rusqlite::Result<I>,
    mut visit: impl FnMut(I::Item) -> Result<(), E>,
) -> Result<Result<(), E>, Error> {
    let mut query = db.prepare_cached(sql)?;
    let mut rows = query.query(params)?;
    while let Some(row) = rows.next()? {
        if let Err(error) = read(row)?.into_iter().try_for_each(&mut visit) {
            return Ok(Err(error));
        }
    }
    Ok(Ok(()))
}

type Visit<'a, T> = &'a mut dyn FnMut(T) -> Result<(), Error>;

/// All the items that `each` visits.
pub(super) fn gather<T>(
    each: impl FnOnce(Visit<'_, T>) -> Result<(), Error>,
) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    each(&mut |item| {
        items.push(item);
        Ok(())
    })?;
    Ok(items)
}
