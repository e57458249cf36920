-- Papaver makes its own tables. This one is the bistro's.
create table bookings (
  -- The operation's ID, so that one approval can make only one row.
  id text primary key,
  account text not null,
  day text not null,
  guests integer not null,
  -- A void row holds the place of a booking that was interrupted, so that it cannot arrive late.
  state text not null check (state in ('booked', 'void'))
);
create index bookings_by_account on bookings (account);
