create table if not exists "lab_migrations" ("number" integer primary key);
insert into "lab_migrations" ("number") values (?); -- [1]
create table "lab_copies" ("store" text not null, "id" text not null, "revision" text not null, "state" text not null, "record" text not null, "used_at" bigint not null, constraint "lab_copies_key" primary key ("store", "id"));
create index "lab_copies_by_store_used_at" on "lab_copies" ("store", "used_at");
create table "lab_codes" ("store" text not null, "id" text not null, "copy" text not null, "email" text not null, "code" text not null, "agent" text not null, "sent_at" bigint not null, constraint "lab_codes_key" primary key ("store", "id"));
create index "lab_codes_by_sent_at" on "lab_codes" ("sent_at");
create table "lab_sessions" ("store" text not null, "id" text not null, "copy" text not null, "revision" text not null, "steps" text not null, "used_at" bigint not null, constraint "lab_sessions_key" primary key ("store", "id"));
create index "lab_sessions_by_store_used_at" on "lab_sessions" ("store", "used_at");
create index "lab_sessions_by_store_copy" on "lab_sessions" ("store", "copy");
create table "lab_visits" ("visitor" text not null, "visit" text not null, "used_at" bigint not null, constraint "lab_visits_key" primary key ("visitor"));
create index "lab_visits_by_used_at" on "lab_visits" ("used_at");
create table "lab_identities" ("id" text not null, "identity" text not null, "used_at" bigint not null, constraint "lab_identities_key" primary key ("id"));
