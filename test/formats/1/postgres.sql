CREATE SCHEMA papaver;
CREATE TABLE papaver.papaver_access_tokens (
    company text NOT NULL,
    expires_at bigint NOT NULL,
    hash text NOT NULL,
    grant_id text NOT NULL,
    scope text NOT NULL,
    resource text,
    jkt text
);
CREATE TABLE papaver.papaver_agent_agent_ids (
    agent text NOT NULL,
    user_id text NOT NULL,
    name text NOT NULL,
    agent_id text NOT NULL
);
CREATE TABLE papaver.papaver_agent_approvals (
    agent text NOT NULL,
    id text NOT NULL,
    sealed text NOT NULL,
    user_id text NOT NULL,
    lease text,
    lease_until bigint NOT NULL,
    tool text NOT NULL,
    state text NOT NULL,
    created_at bigint NOT NULL,
    decided_at bigint,
    forget_at bigint
);
CREATE TABLE papaver.papaver_agent_conversations (
    agent text NOT NULL,
    user_id text NOT NULL,
    id text NOT NULL,
    sealed text NOT NULL,
    version bigint NOT NULL,
    forget_at bigint NOT NULL
);
CREATE TABLE papaver.papaver_agent_domains (
    agent text NOT NULL,
    app_user text NOT NULL,
    domain text NOT NULL,
    user_id text NOT NULL
);
CREATE TABLE papaver.papaver_agent_grants (
    agent text NOT NULL,
    id text NOT NULL,
    sealed text NOT NULL,
    user_id text NOT NULL,
    lease text,
    lease_until bigint NOT NULL,
    retry_at bigint,
    retries bigint NOT NULL
);
CREATE TABLE papaver.papaver_agent_instructions (
    agent text NOT NULL,
    id text NOT NULL,
    user_id text NOT NULL,
    tool text NOT NULL,
    sealed text NOT NULL,
    version bigint NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE papaver.papaver_agent_keys (
    agent text NOT NULL,
    generation bigint NOT NULL,
    public_key text NOT NULL,
    sealed text NOT NULL,
    signs_from bigint NOT NULL
);
CREATE TABLE papaver.papaver_agent_links (
    agent text NOT NULL,
    app_user text NOT NULL,
    company text NOT NULL,
    user_id text NOT NULL,
    grant_id text,
    signed_out_at bigint
);
CREATE TABLE papaver.papaver_agent_sessions (
    agent text NOT NULL,
    user_id text NOT NULL,
    declaration text NOT NULL,
    sid text NOT NULL,
    sealed text,
    lease text,
    lease_until bigint NOT NULL
);
CREATE TABLE papaver.papaver_agent_sign_ins (
    agent text NOT NULL,
    id text NOT NULL,
    sealed text NOT NULL,
    app_user text NOT NULL,
    state text NOT NULL,
    due_at bigint NOT NULL,
    expires_at bigint NOT NULL
);
CREATE TABLE papaver.papaver_blocks (
    company text NOT NULL,
    created_at bigint NOT NULL,
    key text NOT NULL,
    agent text NOT NULL,
    reason text
);
CREATE TABLE papaver.papaver_browsers (
    company text NOT NULL,
    expires_at bigint NOT NULL,
    hash text NOT NULL,
    state text NOT NULL,
    content text
);
CREATE TABLE papaver.papaver_codes (
    company text NOT NULL,
    expires_at bigint NOT NULL,
    hash text NOT NULL,
    grant_id text,
    state text NOT NULL,
    client_id text NOT NULL,
    account text,
    consent text NOT NULL,
    user_code text,
    attempts bigint NOT NULL,
    polled_at bigint NOT NULL
);
CREATE TABLE papaver.papaver_companies (
    company text NOT NULL,
    origin text NOT NULL,
    agent_name text,
    keep_conversations bigint NOT NULL
);
CREATE TABLE papaver.papaver_conversations (
    company text NOT NULL,
    expires_at bigint NOT NULL,
    client_id text NOT NULL,
    user_id text NOT NULL,
    account text,
    id text NOT NULL,
    family text NOT NULL,
    version text NOT NULL,
    due_at bigint,
    waiting_since bigint
);
CREATE TABLE papaver.papaver_counters (
    company text NOT NULL,
    expires_at bigint NOT NULL,
    key text NOT NULL,
    count bigint NOT NULL
);
CREATE TABLE papaver.papaver_events (
    company text NOT NULL,
    conversation_id text NOT NULL,
    seq bigint NOT NULL,
    type text NOT NULL,
    body text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE papaver.papaver_feedback (
    company text NOT NULL,
    created_at bigint NOT NULL,
    id text NOT NULL,
    client_id text NOT NULL,
    user_id text NOT NULL,
    account text,
    report text NOT NULL
);
CREATE TABLE papaver.papaver_grants (
    company text NOT NULL,
    expires_at bigint NOT NULL,
    id text NOT NULL,
    client_id text NOT NULL,
    client_name text NOT NULL,
    account text NOT NULL,
    user_id text,
    scope text NOT NULL,
    resources text,
    jkt text,
    generation bigint NOT NULL,
    rotated_at bigint NOT NULL,
    refreshes bigint NOT NULL,
    refreshes_until bigint NOT NULL,
    nonce text NOT NULL,
    created_at bigint NOT NULL,
    revoked_at bigint
);
CREATE TABLE papaver.papaver_migrations (
    number integer NOT NULL
);
CREATE TABLE papaver.papaver_operations (
    company text NOT NULL,
    expires_at bigint NOT NULL,
    id text NOT NULL,
    client_id text NOT NULL,
    user_id text NOT NULL,
    session_id text,
    account text,
    channel text NOT NULL,
    action text NOT NULL,
    revision text NOT NULL,
    proposal text NOT NULL,
    state text NOT NULL,
    approval text,
    recorded_at bigint,
    requester text,
    request_key text,
    claimed_at bigint,
    lease_until bigint,
    outcome text,
    forget_at bigint
);
CREATE TABLE papaver.papaver_provider_tokens (
    company text NOT NULL,
    account text NOT NULL,
    version text NOT NULL,
    sealed text NOT NULL,
    lease_until bigint NOT NULL,
    keep_until bigint NOT NULL
);
CREATE TABLE papaver.papaver_refresh_tokens (
    company text NOT NULL,
    expires_at bigint NOT NULL,
    hash text NOT NULL,
    grant_id text NOT NULL,
    generation bigint NOT NULL
);
CREATE TABLE papaver.papaver_replays (
    company text NOT NULL,
    expires_at bigint NOT NULL,
    key text NOT NULL
);
CREATE TABLE papaver.papaver_requests (
    company text NOT NULL,
    conversation_id text NOT NULL,
    key text NOT NULL,
    family_id text NOT NULL,
    digest text NOT NULL,
    nonce text NOT NULL,
    task text,
    response text
);
CREATE TABLE papaver.papaver_session_tokens (
    company text NOT NULL,
    expires_at bigint NOT NULL,
    hash text NOT NULL,
    grant_id text,
    session_id text NOT NULL,
    scope text NOT NULL,
    resource text,
    jkt text
);
CREATE TABLE papaver.papaver_sessions (
    company text NOT NULL,
    expires_at bigint NOT NULL,
    client_id text NOT NULL,
    user_id text NOT NULL,
    sid text NOT NULL,
    id text NOT NULL,
    agent_id text,
    account text,
    grant_id text
);
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798700395833, 'hZZJVu8xGICITC9zxbQFUMNRttjkyB91zY9JN8INMXY', 'grt_aeHkbTXLNKcPd7MfxVpRbQ', 'orders:read orders:write', NULL, '53NWsELqiZ5QLaTKxmHHHVoMmBZdfXEfIUuW9ec5gXE');
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798700396121, 'tHsVc61MIMHKN0UIlYTZ9wuoAYZnd0ohhECVAFJkTNY', 'grt_GTkWQgs1D-6-LpPYGUtN6w', 'orders:read', 'https://shop.example/poppy/mcp', NULL);
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798700396125, 'ly-xJmLj2CZ7Hb3MOmBNem3Z_XULSNmNQoc-wIYE3p0', 'grt_GTkWQgs1D-6-LpPYGUtN6w', 'orders:read', 'https://shop.example/poppy/mcp', NULL);
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798700396188, 'sCQduPVbbSg6NE-yR_5TvZLoaGbNIDoL_DcOJs7_MzA', 'grt_gXaSv-LWRDBf1i36iCRRyA', 'orders:read orders:write', NULL, 'G4CR4URgp3_MbnuKK5zunGHy3-bVB9Qw_B3a5N7pDWQ');
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798700396212, 'x5gof6tBmPoVXLn76cQpZBadN1QRAdbpS-l4UiXAoYs', 'grt_kGmWMHb-IFZl2QuIdJncMQ', 'orders:read orders:write', NULL, '97a3pP96upZ3h_tzvC5qyneSQ3lRf9JNS17aL2AfN-s');
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798700396238, 'I7fvDtVpzA4JXFAFPAzUHmGT2BFsHPby6RFs9PlHzcQ', 'grt_lc6NbylCmf7rf-muanN8Jg', 'orders:read orders:write', NULL, 'fqyxE93gLuZGldkNC_-B8JRgc6skxpK4OOMOiFZbd10');
INSERT INTO papaver.papaver_agent_agent_ids VALUES ('https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'travel', 'agt_B_hlXCRcNmruPMgzStw1-w');
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_y9-r9jeYCVdkHjXYbeRIHw', 'Qil46E_Qrq02q2o4.LxxkgOcteAkNtsFtELOMySWLGMcxqgPD15E0cKge4APWBRhGd5tmDzQq9mu47wlK9dkmzyTPt5Z6HBs5bJFAsroN6-jY--BXDPOJIFkmeRWQHNUY4j1MsodAFyAkzFQkx7rCWnhiFrqWuweI3XxVw7GnWknrb5rfuiFvzM5zGqe8kEo4LZakphQIGHd6T-WiC1fAmRipAc2EhZcjzUUtKKpav8gdFgL7NmteDAm-jdJCfajPP0SFVD0xWEfAdkswBf8JFsrtUPBzg4meRRnEAD18Bb80Ti6XKW5tilfKSyz0AbYm3KK8pkR-mN6bbTJG4EOwB5VEPcJr86H36z97ZcUxoW6rcSC7RnIoYhdorUsoPrZZslwBa_akjxu4vw8jsyjGFA60kOUmhTbiX_2NKkkoYfYf50INsK3mYJr8cJIXFkF5NgGcJu2FpqX-gluHp3IgyatOQw7NkEhBfLD2AfSHkexjoyKZgn2cguuqML4ydok628g6reeIDat1EEDr32H-Wh35kZZfeW454N_bMzs0ZcgXSJQDZBngv6ooZS9zvXO9NhRlFit1i73jlj9IIekB2_UPZ-8eUIRCfjJf4yHEwtvjwTSiDPtW_l--Tifl1ESfxKn0GV7yMHZh0FI0nNPYXRVwA-P_WLa2v12qWQzt7BgVsuDOgnCc2lcY2Nw6QKjCAtm3zW__39Ln_AAvsz_M_vqcXoHc_4Uv6rnDWxqG-pIf4RosS6S-IRfFEnX9rIzHBYmz2XJiQSp1IPfQE5eeiOFHaA6A2qCb6OOZ_EuTz1Gf1nMZW6noHvtUSXMuf1f5w_LhnZv31es0Ef_QfWhYeCXGCTDs8O-6n9BUw_O3WXh9T5Efqq45frn1fo0-lTnDS0GN8Sbxo6dT7UnuW1UYHHe5x5JJC4Lz8fxF1p6NaA.0822374907', 'usr_2CxUL2LYUpdNRxk4_j2ljw', NULL, 0, 'pay_pending', 'pending', 1798696795915, NULL, 1801288795915);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_4fMIXWmhfJqRcRruPvzSVA', 'TL3VsgZpKKwLzSA4.IqTE3Lo8Oxj_RRXQSqDW68i5zooNB-dJqIjk2HIpqDTq9AtGDPVWVD7uEHkj-eAuM84Lmu6Ak556fBkGEDWKH-HpybHxGtlvPXU4DujrZeKKRtwfYgzfQOoWPbgyKIL6Aw1xOuXmcr90BVM1_LRvDPqrnYC4EEUx05ybhG6S8N0AwD1Ua8ylj8qwQVxJQhgr0m4MMS-bVtdVE5l-nUnAy_9lmW_HhaogHRUa_6wf52RipgZB8RUaqJ1BcepVvwSq0SL40lGJpIy3zsQ-RRhcuUhDE3PASBQYZTGremGbAhztYXcPNYZEWAwbnnVGIaRw--gNS80CBjYYXwmI4Pc8Nr_EH28OcPlRb-OB65lqxF5cLqNPlEMF38izHoz0dQxHnNthCP-DNAxp10drCEymWlWBIuDFhfTCbhh6N5_C-tjQ7uLXYslP5wuzPk6HlAXw51xCrOftUXJUyIeq_72Pk_0SPHejUKVxg8VT-i2xeouj4H8rDersXvYg3Y_d4guhBlMVeap7VvuwDppD_MgxK9u0psCOWNAIsn3VJChyJp8vPT9JiBW6zDrmxIU9vtR1-5oRVmgP1brFf_DKS_iSXXayNl9-K5na7Q8V2O2g35jmuYj3nA3wsFryYh51Jgns5ySWjWP8JxYX6KuRf0vLAoaULGl-m_UxVVm88XNiqmoPehsHQlpkXaOzB3qlnGOj-jQBG38ltpW0HexoN9Yk2iose-RPOLdY0roJUGMrFZardlcG38HYk7kKdGlj4OFEAAltmBAGej8-tq4AItuDRSM5qspNgl6BExoIwbvKBSwzZ6NElFcaaXhSC3wvd3s--926XHqXORLApbWoTDmLrWf5ITeC_LXnJ2gkOF0ImWbrpKm9FwewohOSygXcAAuRJuFmlZAHRLTky1q5d7F_OilR_z40monprE_LAUjLz3ejkNAEuC_5SA0Yny_-GR0-d0-773RCt3EE8Jq9KMdgBCR3xqiW8fSJcmzQi84ktdhdO7SwutRFPBOlW_X3I6dzkKvQ2uOdElJJWNxbykeu0r21MfOScllGojYp8fYEhaejj4UPDfljyHz9pmBHnpSnSQMRfWvToRcGVdwISu_JST5n_IqfjduZ8q9_-qkMjZX4rO0YNfoKWBndMdfmnkDoCjrVjqzwP0Xhji6Wy0GebPgCUI9im1o1KA_hHNeJ.0822374907', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'lease_erwz9ZhMXDcbfXRVHaxpDA', 0, 'pay_settled', 'settled', 1798696795923, 1798696795940, 1861768795948);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_Dqufja366Sf08QLFT6yEmw', 'ZfuB7V-F9coJ4Sz3.tItYXrM31V-rUsJipd3mglx4-M7-vqYdnQwGfPkm0Jcy1xjUk0X5Xz1GO3CLiokQbbWHJpCTSVNXW3yElPTCvpJ67mo2386Ksm5Pz0CidZoHFblzNjacm4qn4ut1YOaJ4v9FlcPvCSdgnkmq0JMHWGuD4ZXfcALKGuL8E9a9oeEVkXxjtR1LOgMzjC-KtQjFeIvaRphYtxmbB1Wv7HRw3REKNrr6xitv5MdAj68N8PgSUuk1xDZi1Mb6lF75TLha2ioVRZJnmrVP-bRvXc12NUCWAgTPyMsSayR6nDkBukwcqDUhskFOiFVkYoH_pDqQOTgXWnmWES7c2FK_ggqnNHjz4n_bJ6GujA3QprY-GKgSJ5Yo1RhMY86yk0krSP0NLv_Ji7FkdwWmlxjg6Zf7LkI7_UGifrV6ohmYPoAHV6_J8dLcbe8WtLeM0qDyTb_vG4jNljSo1-Ucp2zdVI6JoWoXDSL9kTqPWcMVvn00VkNyHHw2VX1L2n3g6dN94xdwxstGgU4LyGCkPwtdSx6A3Cl6MGD_Zj2lvfZZM3ywfvnI6zLQ8F_O0acoxKtrfbZOxEVarwcottOxtheyZBZ-yHQmswxfjj28tv739mvxivGHJx3wOcPs8sDg043ha5lqIvRVHJfHeMBcEEUeEjWX13PcW9Tt2JaNgEN50L6e5OkF3kgRGtxQ4sivrfdF8riWI8pxpGxlG5-F7W8I3ov8dqgL_SjWKtTUT1SxcA3ibN0etWNADAUEKWSvjeGAnWn6yDa89Zv9pSkDCUS3Lo3-N1WS4-xW9UmH2pDwXYkY9VNyh9wMpy6WHrKul0VILGoO0U--YZl5hQUeXwTh5VXwhYnZaG6YlBmapcAP2ZcWnnBrffIOIBoebycnCJE1p5QHjSTfgckz6A5tVGkQm0wT-qpwsssLi45x5_LFsv1fW9zL9HgRoAmLQPe00oa6u3SIK3i68Ll6pQveIb3KpgeKGLnQJIuz7FzuNqKk_0SqGtBzXdv2lYBbnTkNgEkydJOGb14rDK0po4oB6Gz9bWZaAhMdjlTNtC-Z1mj18Pat4g.0822374907', 'usr_2CxUL2LYUpdNRxk4_j2ljw', NULL, 0, 'pay_rejected', 'settled', 1798696795954, 1798696795956, 1861768795956);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_CNImIDZ_Y7tpnV5D858atg', '0h2JMis4rd8NqAcV.Gb54OotUE_JBe3pAtMvQHXiXtAPn2ewsr2yZUHOfR0aAu-DfzORdqbTjwbvLCS8CSqL9hzI0NEYueYEntPc4F_c2kNMAJIfcGdoHyFo50_bRgnKaIfBQe2GVpiwWGB6X3XacmLfnO6t0caPE8hG7oo1sXG4goJa7BYNUBUFHBZL2BeSQI7BQ7exrM5kyCQxZINqEZFh5CG2TYdguDbA41BWRDWDaRSoPZ4cVeaJ-ESm3dldcvvVjCpm6uLunyNoFOtI9nRyJWj-VDXPXweUiw8G6n_utB7ZLBAaPvKnQp4cjCM5QJekQQq6cT6WHRzE_umfEEZLlwqisb3XKZAVqjsbpIiEkdbCLwb-Yo6YnYFvCfUDA_nulN4XpNoFjRyX0C0vSwKIog9qkNwmdfGtt-akzvduAGqqFt6Lbry5I8j0jNsi6kxYGoSSg8mtLprVkyWetVXNuGnhYIRZjpzosKjHzrJVeafF8Xn7HkDpZLxJnsm7S_NR2Y6TNK1cXPW4-19VCMYzdK23AxErOwU__WVwC2-g5_uPxE_xYZ3YsFBXIPBw58vLOfEZtYVV6YOwoCG1Umi3Ri6dtlk7lZrj81BHnEV1GZ3xz1-79NQSv8cAQ6FLrZCnWpdWGJhiGHcOpePnc4BuwtVqmvFRxct8-tJOo5DoMdQycqlmUIPFf7lN9yigTi0Y0-uzirZs4HmvQuXFnbQ6hXBWgXTSOLUUpVVBcWl0db9MDO7-j-VLjgvJrNDqXnAsxS4VKnVFaEB0JB8rEMh3sWXhcYZf90oybyndRZ0JOOsjmxL2Kb0-0TAOOQYj1XdEip-5QFYSd03cXRy6xU3NRL1HbeajGCci9SFbR5vmZFKjWpSyniOpBLQGvwH1crGZBI3zrKoQ5v_tXVJea77zd5zHkVUMdjpHXdN6eiN47R9ZkGW1DppBPaV_uxd8lxkd5TmvMzp3ZLluyRxulYSkbOdRlYI0hZK4ybAhHsqjiBi5vkrnazAAyFGzCrVVSqy9fqnJqevDuYUq9l-KEnNX4sb4Aj2L_mQKe4aivNXBHKIQuCIW9QRG-YwDpCiS_XC03O_Oad7kv5bU2T1c8xiDW-OH4pLImdw.0822374907', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'lease_O25OatHIyTyB3uioRUNwxA', 0, 'pay_unknown', 'sent', 1798696795937, 1798696796004, NULL);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_SuWavkS8b0JihrRBXkAlnw', 'O3v1Q27t7OaifptF.eV2GbjPLpxKJNnOQOZ35tYVf6fUG35_YKhEuKghxqbpofR9gxw8VsEEoyjPkZa7pXiY8aLRE5kdw0K7y-yMEqNk8ptQC4DMTt_F375sTmCq4pwMStqxH908yH1KbURgCy-UxAQpoOOWLdRHst2mXsj68zi5JaYr7MdukkJccMlxxuX-98eeJwEiY_gH6FrH4p3_gW2kZ9IVcJxcLjMR08NGZbR6ao378aEOOtRgiEA59gRNsngzQjjaSuYUIeKOw0U2OEmaz2qDZCmLqrEdCG7OVW1Wlk44NY5Fa7JaMopSPTJofIYms3PEIfDgJiUzoEaCxJSzljboM-PkD81opa93yxJyAtmZ1t6_KOKKSrFLxcysTVwKuepudZdwXXmPQKcdV9rNI9bwhG3ZSVDnZG2YLjxnEYomQffxWrQwRTXYoMi9UjuG_mSfDyI-_avEu_NHzMDm3syMiD8f6-CbbtdTOO4B61qeM76Gxo9QR7vvtSCRLDhAYH6bLEjpxklx_r0aStAW6ImHcXyPdILDCCSVEWjcULTb4xTZ-8Xqz0WIwLk6e9QmRLEIauh6osH2LGWBZjgH6p688CG8Z0c-3mC6DKM91oak-WHs_MvoRgc9xtC2RlBGkjabJi94bYsZi-y2NTRAZEpa2JzVNZig_pwJGDkL0eeUnch4BYj9OZ9ExAg1WMR-ubXuqmVKq6hbZHTfaaW9Iq5b_coJ0TOWsp9Tzz7bRFe-TBKK_mKVIcVBvtmxQPcDuAoa7SEDppsJf-slDf8gkqBuaEs06Pbf1iRH5dfCmbqb5DzAAhHx6Iu3BTwYUaecBv60plD4vnRnRqV0tCkUUelJi3qP-dNrUeM9jqt1MwZHOEYmKh_dpmb-2z29g1vm_6UCCD9wCvjKo8Ag9SBF86b2oYPTVwUs_V9gT01ZqEfRPXnaXEX_ad24_Ku_os0wgzeh-7Ou5W4pZZVFiqVAXzW-cHBGCxUaxb0KkbBI8wREfu70yWTHlgJNXW4xun45X6fJEgnGtu6hbvt3UPLfun-ziHjgbv5f6vz9qMJw7Qmuq0IF-RYNSyrWFxQoh_ZyofYX5GAVCyswoOO_4gQPKXgMc0rGJhLjKn3dyNwsCHUmxKLala6K-aKL-PtI81V_P4B3VcYPouBN_WyCxQiAKEPjl3xNGhCebhmxO3BO2nKW1wW-wegt26TiN0rX1LkwAfSWtPp1WWisoL5Aknb2ABkrcESrK9xxr_iryMSJD947o-xhdh5WUIZyWJi5q8UpdATPYqrmZJFLr2brHHl8N94WsWvEtyGgy76s.0822374907', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'lease_s09kfu5THvuetj1ZQt6d7w', 0, 'pay_standing', 'settled', 1798696795977, 1798696795981, 1861768795990);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_I-NovuG3P9LnP2IkzNGidw', 'Xkw96KMB8pFSy-CO.NCe1CAiJGsWQ63s7ZmgDLgzdpeYc-dMSHJlB5io_9sCm8pB4JWArnbKFIgAh6sNeS4UuBRkEIxK5YKA-OSNq_gUZNoNH_hdZPqwt5nwhFlRMqL8iAo1RG-Pjs6ddnyKU7p2TE71eozo5Ld7eAraGi9H5DbMVoQ_sCM0R9yMr2t4tzx_DE_CwCpHlSOWgd0hRZ83PlrqJF73ZvCCxbOJ0YxS6gnSodz-ZfFPQpLYiJmup0GtgqM9BhA6KSFS6SOTGIQS8Sl1zkbg_5-bKDnUWzbeCabAFuf7YnKKAOHDfX30Z7TkIZwfQNtewpvMOIwshyLwp8XYfLfRt5lZ7dD76eR_A5G5R0mkObm37ZsAzREFsS7MXbnoenmnvrpmYOz_smDV11-8BmgOlBCk312Ddag_qkPNDgkgFsne_Dr6qDftAhebl5e9CkQWqxYAvWyQqYLpUa3uUhf3yOnZaxbHbTCo-_u1VReweLOEStWSgyOMglkpugBshfGXrdyj4F4HSnwt9Y2ppnrgAxKuxF49T3YTgaIWrgXYf_qCjXfjnXPHf1QQe8efXSsxerxmRugXKLKg8E1iByxECfLD77DTlyGgAFD7LPhleOqKy2liEbfY_I4_raHuxRifZtnU3hMB7R2PakUSs-keN69YSsRYMFLZEepjUV1WAKEiunXLO2BkLZcxuEoViJbuL2zLDEJN4vXOXSmVxDXpDI5iqoRoEM1hPRAWWLYdRI4S9rcKXhgozKgdT-XTp7OJhW44O0D5KgCKhBvVhmfhF4zgNvbrlx7uelUqhZHYGBu4ke41WsOvJi9qU3ZuApXWN-0CzxvfcCNqgK161eJu7ALYfktUmP9VC4KTZXA7YVlOqn4lbbpMQtHuzGYJYScCri1akC-g-6T1WWmE7MYUa7yohpTU13NLEdCYTFxQpAOhef4QyW8IptwAWpAVyCPSOrYIkXQNB7me9p8nS3mULzUiTpfH5W5delO1zOuHk08RM0WoArZJrvqgSvMZBgwcpBhyWf_3S939cvxaig6YTl12Bj176UC-AtDA6vvOBCTsmYxVRaWWEahki7xTt7B4hUJFSYEtF36uIVRhpcziXYTyFFQ.0822374907', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'lease_DgUG_MhXn42hu80n8kmcdA', 0, 'pay_unheard', 'sent', 1798696795930, 1798696795993, NULL);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_705IT76EYhSoZNZDUVxNsv', 'LuLT_FKYvkhD0cdq.74qWPFw9-0-bhb3i8TRJdmvgKrknTkJ91dFIamV-eVBxZobBzuMGZ6O_9QnybO62y2ceU9Ms9Tcfd2A4_CDhvGBgea2QxLHxcd5vQ-1K962e7zUuZBBOvLmK6HIL8EmK-lA5bQ4GAqJl2g9QQqILoyMX603GIpHcTq4A7WWaUzvosrW-oW5YUqhc0fwlIEF2yQY5CNz6kmG1IG8cncUbvxkPlxWDcQRbPuiZA4tsJjrQV4n05G_pL2qJGG5bNuZezApbUcfxPfcIaksd9RNhrLa5twOYz93fiDqyq0USMaP-_fPvn4rPiu7c4XLtAjstm5SYapy_gHb7snSnbSN2_lOliyks9Y17HWkJESpmnnluJGx-ZROAB5AQJM3w8AXlXQC6aNg52lmrjSdXd95Hi0vgGL5-jwDCRBJmFaVKNWzehEsrbmweZerqZLwFmR8ZEeL2jhrEHXnZl28GnwcZsF2S7OFqN-KWinBdRhFPaATUbXYnbQHyqcvcFpv1aY5Ovbb_z-SiEiR8-X86hGGx5wTO_0ketrSQvGbACoOg4RplyKn_bGes1dBXzB1LoXz8oX1FPIATNoIdQgoAREut9WUhxhvSxhG33z2iJ5S9jrjhiON0YjRSAwQ-yOGUaP1sEu8YcbKNC_HZ-LMRHbBvdIKva37NFpb1wpbfineBBNDLJ-W6mDCk2Qe1dL4AQgSz_njcd67cnM7N6C7zUjOQW2Mwc2kxohkW7BCFzgB2HZUI_1H6tDwpiyF-rsAayhWv1BALXYjO0U4eFFsdc0hls_HC4d6HueoBrgZ1Eets2t86qs6wVqwtYaoO1ptwMeCLZQgL0BZ5fwxznaNrn9elAH2ixi9FXP5yoZcf0hhkEhwyzcvyd_coCYr0jThy1lQMUyCXhB9G62cQ5A.0822374907', 'usr_2CxUL2LYUpdNRxk4_j2ljw', NULL, 0, 'conversation:op_K_a2uwi0rP_M6lFihJDrow', 'pending', 1798696796089, NULL, 1801288796089);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_pYYBVh0Ajt4vW-W3n8GkxA', 'TKWB8oBc6anaxt24.0YWXKnTs6a4pMH4NEblgUKCM-8E6KAvaS6UPzhc2l0BVm8UUNLtToRG1OmEXN9ywExIktr10RWfyb-0aQMW7BoTV_aFETr_SaVce8jAgONQ0HZsUnaUQbjqCjxSkjK0xCFr7vGS7HBsrh28xEPUCGGKP2E8guU-JMvoN2dZibylAzSA5PhdNYBfFtRRBHNTAZbe_WjPkzR2KX2kCm9SoSZQTjLKYO11Z3M0Jt1WZ587wpft4j_1axYaiqNgponm-pBxtjYYgS6H-sdfupjIuGSd_eY_NDktS_kc8NP8UNXzP6lcy45ebCKHvj27JrLAG0Ssv7es3pWsoDioPZeaSIzuWe6ztuAx8jDlDQf01shx1R6E6fFTl7agoZtrOJZ3mdSV9G_XVLpLcc3MimGaF0M6ELye-OQqdnvmDZYJxk2jklXJcCdlK4AE2xtGjcxgr0p-TLL66hugUVjQ5h4m10XBywO__gOAUct5CeffYabn7xF_pMsT6phwfWNUk4he--cXhDoiWtvLC29usZAxo1eJahd3oKJbFBLQf0bUUvQx-Yl31ZLDPAHkwFwG62cOsv8Z4Ut09g7qxR4t-RVSO7Nk1unVdKCy88EjegxkXpjoa3FjtJUhBk1rVft97w2kWensd19FxKZG5sqsmOntM7Qf6WW0z_Lkxfff99VmhhphbRgyJyKSj8EoP7LyszL78lbScKOGmpAc0aMBP7ra4Q2pd5C3d8hw-cbQfn0OrKYjB3e2M52zxnljGwB3tezm_ehzTfZ3Qu6Hx7IEkZ-h307sCf9MN7UhPbgbr9f9JXtlfmTr1OYlMPy-c3Rz2LqTGnpEYRN860dD2dJ4XEEXVy0ul3pf_-mN5ux9h-qOANeztaOSDdGmDYawfmeM64X4DB_R_w2zukXkp8HhrOvccUFk9NtVFLBKsDmRS_0q3QgyiKm94m9H8U0UpvhvSpEFcoNIFdD1IpQYuA9-5Xcn9jK9HRAjPG0zcL5qM73KHq42RZCB5XqJAgdLvJCeC2_po4ekliZgQjyNJEUBw8jygnurfpwz1MuYoGkxmWynb4I4HUS2JF-hVKYpoQrnwEv2xX1e_Z8Qa6EBK_SekxDgDfD0.0822374907', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'lease_R0coEgzaYDLqL6Kx87Hv_A', 0, 'pay_unheard', 'sent', 1798696796266, 1798696796269, NULL);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_tN2ZMFbxtHigKbeJZlNBIQ', 'qlFx5hWCHx2Gaa9D.nrF_ozsHWNoqha4YDoHhUh9wB-iNZ6ICWVeLBOZX6mad7wbXacUOGfIj75zOld4ruxHNUHSyQyj6KAEzPdC8xD1QKBc7xgl2p6Dv_ramMDg2aLcKf4TBVnDU1iSvBiS4z5DSNK1w7pG9EzzI7Ugh1FI6yalTxetvo63FW6XJ6eQEfApuT60_3FHFRm0WnwNJc9Hx4L-yhvvTli0KN_g5rpp90Kjcyt9I3Wj9GWYNo9QbfHMa0S_e2LMs_UT40ZTSkWbm5hll7wJbJbrbUVB8wykGb_2FOCTyryfHJ5_4O0H3b33BEgyrhmnJGhTz-QAQGONNwFpZqEsRBgLEWFEvspuryuUzAEig8gxuokjyVd6V6-Jsvnx4on6IhQ50ax32Zw1DwtLPFKqsvFfOqmNtJ9rvRSGuS6pZVARESN-k25Y1gmBOVHNUrkGI-p7T_NnUd3zTNtvv8JYtqYncDa7J3r1L0-Bp5l91viD8Hj5SVm3QGgpO2eJhQr5-WaYqwPqM9IR-uUIM0Om9v11oI62RKkGfI5kqH54G9Ts8DHvDjOZYGAQDlEMHyRPUvyXJhPEHZVIL64RDfA86Q_A08eEs1hKmp_XtgU03P_y4f-bEWIF3dVOIw6lg9JPsRyIV2bc7fOn5h8E8tN6zVXxO7v-SVj_Two3iDeFE50oRP8MGeJNTFRITjhqY1yof74CB1nbu5UK4-Top93jaXohIQZBNAKwLH2xXgtRQlbnn8YCxW3pMuxNewfLN4xVV5Jc3v_dKkAYS--GmcVJyWvB_lSY0HQE3vuWQghklB69eHWvIKaCrv2f53Y5eaRLURoVJd8XLtbfnnoWKRClaW3qleOdeGfxAi0hH7jVkzQO3TlbYN3YhJeIdTZO5ezn7Fg7Aa8Vm0m_ZuIocJ8jhuWoxBm-Pf3pLoEqagFr0ArpA89ArYDRqAr-ziWIZaIAkDwrwUbeK0uSTxNDisbbjrnFPN8zVXWt3UrHDS2nDwqEfeQfpGjmQM2bd8hc2nb-DNQ2IVW98HbakfBRUWX1LWM_ebycNEGq2J9X76bq3NQovLYQiw8-zHkrnFq_r5kvrxcQV2ozRcUnWcG_ZhYh_2hB9JSYsVq5J1kxBFf52--kXQHOhjn6U0CYKjg05yv7crqxgbDCLjTKeKf-GSoGlCK4aMaicqS0CMFA_.0822374907', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'lease_sBbTiqZHuq_Ps6SpiKzzyQ', 0, 'pay_settled', 'contested', 1798696796283, 1798696796285, 1861768796293);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_e7w0leWw7Jrclqhp-VtLFw', 'aCfVniQFkQzdpCnd._6g_pvBSmnIDYScjIvasyVgshjavj8qGcopm6pxu1B9iigFN0iuFB88RcftCP_5oYI8UgueKjeYPEs8EYrW4X-fuQJ5fmP5_lsLcqloJ9nH3xV7oj5vX9HJoJb9d-E_DQs5yS3rUr8VQ4iugaKQU980fKtZnsIto2BStgArpzFTlOj7t3DqKHy4yxhtXlkGwGfxnvnLz9xt8OK_7lLq_k6oVdZce1Hk6o6TBPzAYqB4F5yYXbX2RykjunX_1jtQXb9VrM-A6M6t4ZWE2z43ii0bPZxAKVkTpAe_wJBKWfHePVvBTleBVIX24CeZFiM7naEZGfFshiuznkpGN0Abkbd85gaPAMY-UZt_UzP1faAvJF6W4mcrseJdvJaNlqn4KhnohSvLK-f8110zidwKGDPH-Lt9JnYDWxpTvrhg1SX3tA5PgrCgpshpKqBHcoGUYP34PyS7-UP5f0vPG6lO6UZmoXOrt-M9HolX6S5KD7qZNXxlkbHaTdoOoVRM3iZOmaaieyFwrmVSFIV0bqP7pbMWgM1cHf_a3gm6IrzawkyP-CpCMpJutEkarNUEwRYduPdDC5zdudIGENpor74AZOR4QmuCpvNh8dzHcMkD09Xrj__Lk4_hLbvfE3qPH5Ik3cKlTyN7CHs8ZGZcMu917QQMsyKDPgpbC998tGJpzX2U32enlcDSqejMwGgs4o82O1eYzydS3SSUcPh5FTQvhlsG_eiLDU7sNr-OgyhKZTcOZmu8yfZT12gRuZdDj6oHu3EcDmq43Ek1MyQ-pBXxxAdI4qlKQXLwlhRyiSPIt56MFfU_3ZVllwTXgJGopZxK5K390n1cqAFw9A2yu_AlCBW-9qM6rXf6fDHzvg2Rgu82Hll9C4Lc9mr9mUCBTFKo.0822374907', 'usr_dvSf6A65kS-KI5bfZEbIRA', NULL, 0, 'pay_guest', 'pending', 1798696796318, NULL, 1801288796318);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_up6EDyNgfpa4YtvRm7C9Dw', 'S13109Q4XCt0N4nW.rAHxJD4XQBMnPCpW5kT3q6k7P5mfuVJ_cMImVzfS8Im89LO6EK6GS_LnA8P9AmEp2BGoq5aVMBHSoAZUcESuBqAWz8Cnk0bPgcKK9hGlVxBC03KfbTsS-Q0GBkleL2u7xAq49yAqegENUSY75sZDnesIp9UmJiLMCIcgT7b6gKhnqgqKVfkxyOD3hmfocCLAEywWUgQ1guckpNOA_fnpCpOkuRWcjGOnx7qcbg9Ltb86nmRuMiU0j_xsKiFOCdyDN-VyZNZDxbCqguPKTRvAgvihdx4ayrx0xhbEhA6dBzsayCk_X2FaTajDVLu4oOeKmm-ALTqlCqomnUno9bETUunaFj1a923rO-eTwOoPiNqA4D4YQ_3rwbLpzx0UEkKYJtUn-RIWEJpTLEqppavFJtf3RmxmeCUh0vcBzV_s5SQb3dymuUjs_15BitmVKjnS3x5E2zmh_wDnvaP4euUsayZeiAU_Krpt3igqTXiVnw5vvwkEGzC7-mcwG4IpOQ5210NRpKayCfcWi4eWe_7DtCPD3ewzYHzx4Ww8bW2M_JuMXEFy3wTixZAM24E8W-NPiuOwxgtUw8_phnjyuQnCs9e6wE89WwLQU3qVEwtuBYjtVPQtKEovj21tC36pXWxtS4QiRLy7qozdLk8_2sz1sIsxT2YFcbvHVIA7izT0bo05AJufvw8uN_ERfCxiVDh9ruaO2EQsJgIEIOKQt3SCyDRdGly8zmiBpjj0kz3rrvrv8kBCIeTOKJkkZZzIRXhomughq3LocDwaKaEGLiHVRBGDhryA6Ju7r0KJHMRlf0YNMrn5nWFHFNSFYjVCUNugG8sdqL05w9LkoGS5Dlkh4yHLQDE-_Y4ihn8zIM6iyfcexpOU-IZT7AKZWHpa1Ovl8xvMlBiP1iBJZIAXAJzs5MExVVbqCNoWUJIm-dcYdHxzacmgVhwL1XgkCyE-gSSZ5sLMfYmLddpSQ9H-utYhH76mt_RHd9pTBZHhamIE3-kmTBuVAig6lGY.0822374907', 'usr_wfAIziDm5-avnIzTkAuEmg', 'lease_mDXMOlKISFXiMbxWB0YlgQ', 0, '(website)', 'sent', 1798696796338, 1798696796341, NULL);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'request p5N7ZLjKpY8Dchu2us9ceMsjX-vg5wsbhM2ZVBRhoI4', 'hcr2JrV1y4gg6_kw.jb-FK8baW9GdPqj_xh4MD-FMRBy7pXpv3SIK0jWjHU41zY4Q6Dk89o_OUJvdTDSpTLUWat6DztPaqCODOv902EsLkXfZrMQkAJSMy6AAiSXtITxp7tFT7FEwb8VR43629XNk14ZFcA.0822374907', 0, 1830232796014);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'cnv_y3ehTZqpSxMbqLwX0f2eaw', 'NKp6StYAW4XcXlzo.ncT3slV0ASv1f_x-NyCVrEZrGGf07D9ou9bjRNBFQOZQphujmlowMWrda_em0Gnxgixmk8iuxfVO4sGPI_kwv8nmIePnItrs8biNbyOulCTw6YQTf0OT-nLQDwxyoqBBftOePnsgwwlKaqY9czaOIai9JczXxzd0peDxrBhzYNI7kn5MdIbJvKpQJnPu_4kioSiFF41X2pUFql8U0luGgbWwm-9L06FkxoobMUR08CzF2glPkvezDT5fZa1PfFA7G-pYWKGDg-piaT0HNpTm3sJx-Hk5ssStxZej-CGQqX-SISVkBVriRZ74_jZSViRwj17dZa_55gjQ4Qv5JNrpXA.0822374907', 1, 1830232796049);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'request 4XkFGxBNatxMKORaD_YYwx2bqSWvwCNbo7QThWAsnMg', 'jUyWfrn55-0-o4GS.SmbTV7e48ZnYoGKlW15yRTOaYy7d2qlECFXA0RUvgJ4YeciVqEpquZLJ3B-tPG3Fm6Mags-0sz9UdorkqVRsxTL0FJ9L4ieZIrtwWW4mt_hR4JeZ_PKIevhm09EW3Jd7bD_L2W-zKQ.0822374907', 0, 1830232796050);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'cnv_lLOKVUzPN3n4dOhRecxYgQ', 'kTIbHId_iQUvUWvK._j-P6AgZEi-DjISg9xqX6RAEx07-36j_fha3cPfLDR1OBtvF7GTXdJxbaYfpAdPtIz_z1-O8ElPUTRAjt2ggNNK2d0fXSkcgdBVdA9u713EgYOziO5klh5mRIs3Qkhk0sE8rr19HTv66U7WeNc-BMT1A9Z9ybGV_C17ViE8zeJhYluzZ8DIxLCcVwyZ_WffCBYadCNQzpsm-Dz8eVCcHM3SbFcSeGwZvOTUfxc2vuMyCPgzzdBGbH56NwEtb4kQH4yI6ZDCOnPuaRNy0yFpuNGy1FYrrCvQl9UMKpw6cNspNe7z6Y9RaWBWajwfH_tRtUtnhvBFV2FPHv01hTgpAX-uJuK9CIzT-svsbsSWZn-rbwU3N-g.0822374907', 1, 1830232796091);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'request jr8sn4tQfvZu9O2-CEaVbcQhSl7r714qGva09DdC6qg', 'HW-3IyymoSm8bEbD.pIpSLkam8T22d3ulvXK_jZBV7VQVU1q0u-GHrdir6aZm-SUXJmRbfGWBMiSxMPwotC_OHtr07c9Mg2zT1u0A0kNZuvODbJD4TZ49MooCFyDn-zQdGnscYasme4EgiZV8I278gKjZCg.0822374907', 0, 1830232796352);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'cnv_yKHOSUqbyQ3OStCxGRPihg', 'MiBADv7i5ZiukmSQ.JDHwIQToSVYU4iTsQkJGPgY_wADDEQAEKe2gZJmVkWKd06hUN5gexABo0V03iAa--by7a5KPOLgZVc2ch0XXQBfkdNR2EGnpF80jRZttIbSskbp8M59RDQly8jcON3xfjvLkcHj5bVXYj2uTgaLmulpwQJhys61QlJphHT8Ml06ZdW5BNWbvQ2tBtuVMTPn_X0lS-wVyILFT6F9KrZ-tjMjZkmTvkSbF3Pbhq_R9PgIxPDnx18tS7jQXY0E7mkFPdArJBrKHLc1Q8p8zrmOBQr0Qnfpnk-WMtmfKcp4PuRDAmI6HFttBG7_3heZExOflFv4IEVDqPUoC_6RWsy_mgCoAQit1dIy2hM47kLlZp-v0jB4uFLbW7BfqqY3YpeHvMtd_N65i0KzZzGafew.0822374907', 2, 1830232796406);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'request 3b-zwTv88WDxICt2Iv_2vDLAf6fgbDA4-EVxi1IU7yA', 'm4385pjfuW0d4SKf.WzGSwRKxCcHmLNt9dRSCuGTaYC8fycNIdmpZl4EBqf6L-HSF_98Usml7pmUqJrPIB7ZZIj-goDZVu_J-qONko0MLkuEOxIXgnBFjmeCqJXca8gMNGAy8wbHZ9AUHNllkJleimVQ--w.0822374907', 0, 1830232796406);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ', 'qPoR4yULBvs9j-lB.cu05VCzLEVHBh8cPl-v4swb64bevlvwQvFCXejleUX9MVi_xHWHc7v7FXC4z7w3NeTKNB6-GEncws_KthXfO2EysKF7tmp4C5f0_a-zMDD7s3nWb9DG9UxYu1iFqKGMcCUE1L-WO1uJksSTa_4aUrUV2J3vGH8VWFLudv38tGmPkDME1qTXOfxj8DCepvA5lRj_wkytriQ35DWXzKDhmmYZZyACotzyiDkazkop0z0kGU6gNcPqQiSZ3_7wAQsMamlBXXS8SHbm9aMgdDTonCboyXFoIu6ZU01Zxjl0StSGrqzdILfPYcQDMjg07vQymIZXtq0j99-VuyTCEW1ef72R6Ni3GQtyO6uoRW9OM0lIRZSb8kQ.0822374907', 1, 1830232796436);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ_RdMwccs5XElOztBvSR4jLA', '5-ytw45klKX2Sufz.OJKaqWQinaKRNtNSlhcZ64QqWxOSHOOWpH_w7i7R4CDHkl-WlZzerYtHj4DFlpeRGHlbV4ufu3F4G-aibi_PDd_Gim-d-TBGjDr6h_5cVQBa8BGVWkaAYiBMyiIKnLa1Cv48E6W4z6yAq9Lz3H0Ed-da5AOlIz66I-UNu6vFNTw0DaWDmtyE-N5hpvAtVkbMWV97D_L2bN1KHZZlULCwG41gantiXz4XBFD-4GLUy65XUGic1n813SaFR397HqUr_JgtcfnKfS4RfVRb2L33AF0Ahv6Ix0kz9L0a1jrASr24HmIBw7x8rPc4p2x3iPiUvCPZuQqvalaoiTD-ir_A1Ki_mn9l_lgdgQrbiAqp6DKievDv.0822374907', 1, 1830232797468);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_BbvU1evoRQNlwwUY3AQ5Cg', 'request d0PONI2ShNZ3oYXzMpW5ImbMQ1pbX3dQKbMABm0maTo', 'o5p-FKDzRWkM9V6m.hchVX1Fkvh1nLmfX7IJB99SaNGvbQlLJC6SddWMAMP3YCiSQJYTJwCCzHFja02QM_S4G_wMGkFSWY8fR6Z7lYwCBU7bJeXNKVI6CX596E6byzdWKFpgLgy6M6xfCbZLfAhiM5tqMPA.0822374907', 0, 1830232797469);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_BbvU1evoRQNlwwUY3AQ5Cg', 'cnv_e9Q1tpwSjaf6b9oMqZ9hog', 'KzNbjeFyJEkisV-K.wAeqcOx3JhCOvtZqVtS6ZXGUu9wR3fKzNDqQAmEx3Ij7ZSuYH8ixromWc5YQusVmUavej8pJXj2AC49aeJRPxBpXSOCFU_GhtfB6ypufiRiiLmwYRasPhUwghPFDBDIiLBivvCTbnzoZN15OoVBqxCZ4uvq8zNItMx9t16bdxQ6ifptZftHSAx9wm_zlaSpR-SIP3DZyUZQY9xTjH0fhO6U0ySuhDTYtquV-ZRlq78CRFs9uRCDqvi-C6gTDA2DI2Tcm1gz0HCayzbSggcC8ZrQvDKBCvhOotZikYjmzUX1rAC6JxVdl4E6EqZTBvfc5yriUQjSdbThjvEjD5qE6d0bRgEY-482n5LG5jkhrX2pcfB7tDeKsqJ7aeqqM2C046dxgDsqyHfEEug.0822374907', 1, 1830232797490);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'request mQAXLOQH0Z7mhQyrVW53KwH0YeanO6dImx4JENHM9U8', 'hqaXdBx7XNDGN9US.9CcsMxLVh3ZSTdt1luBgG2O2yazx6tz5tvCvow3sIoUIXjNLmIL3xgIRMJ57UpmNSoenrPNdpmxcr6RWmCeh3o7IOKqd0PdnivdrbxcqTlMURA1qckJJ6gP5feAnxBw6D-zbzKT8qg.0822374907', 0, 1830232797491);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'cnv_buIlSxaLdTs8r7FuxGfpAg', '1Q9SBKrizy7LBSaQ.S0wYIzXKmIecRWWa9YoMJC27oyZpw7OT00xh0HrTgNy_20SavN6IDTUOzVrinKJRWy8LVSV41SWnZONiTd25JGom8ByceyD4EqYQQIYTcZ19Ib42hDzESC3d2pfbMiKDAvwgJnwUvE74_aqY8oc0_3nXfNwltjnr17DDBqP3ZDcNqWbM07TlbEwib_M9kvUG.0822374907', 0, 1830232797498);
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'ada', 'shop.example', 'usr_2CxUL2LYUpdNRxk4_j2ljw');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'cleo', 'shop.example', 'usr_BbvU1evoRQNlwwUY3AQ5Cg');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'bob', 'shop.example', 'usr_8GPbbJqMjv8LckBE2_57FA');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'dora', 'shop.example', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'eve', 'shop.example', 'usr_KvjJFd1WmDyCvrQCVGaOxw');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'finn', 'shop.example', 'usr_m5KAyZcNKuO9oRf47yTgtQ');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'gus', 'shop.example', 'usr_NDfOxf7MGaD13uuF_LXI4g');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'hal', 'shop.example', 'usr_dvSf6A65kS-KI5bfZEbIRA');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'ida', 'shop.example', 'usr_wfAIziDm5-avnIzTkAuEmg');
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_vZphNuw5i6bBXE8USkyVoQ', 'jX4KogPu181vFu2u.wefMLqf5w0dU7Tl-40zQTy0W45c37Db93k9SeRaQWpsuAtrQQv2aXN3Jwpk64O8cP7fm0Bq_jmFfoQrln-9Nnk0h6ZrxuXaLeREdXTTMMJEVENJEunbwEF5JhH2c7MgPoZdnEGGRBvWV2RmmzbVRtr4bvpRw6qoVc0VZio6j3ibcsmeqZeFJQJQp4Cbc4sGVGpcNUZKCevG7U8VL1JYjgwGbfGbNUb3-aLigzSBWS0zc-fgP7MAhtXTPKIpNXmMDskr5JvhzYxYfkb1XchD6l6Dw9tZVu60p9lqsvc0ZVGDtm3HtnHIkOz31riA7t7q_aGm4Lk5vRqyDjMH_u531ImrCb2BmhqKj2R8lULH_LMAVw9tsZEs0j5OwAMjz24UgSsGKIuq9aG-lllir2QdvVcYGDg3VIxA_mkQVkigs7Rq1ERdTEiX4o8yvFW6om0k5j6a-vKk7TAEoUQMJYSgH1SKlZ8xwdB12AQt1YM0Mn1_RwxjSa2xG2JWX6_h0B1-877PrmewvhfaHlg9CEdeIxP2GAC5YVZH9wSOM6h35pa1X4V7jaQVhWBG5jNrBMILSOO8oF8aUoxH4WqM0TW9bZ992A67KGnj5mwu2M6nyerc9p5RjYoXOgcZqN62S8nwXbXLEoxlwaOgYk0iw-4yj7EMCcgdqqhHl4T7VZ4YV4I7irigtSnnCXYzT0QB-dmqdQwqgLvLK8Yrk7NSVhHichit8BwBfEoXtAXY0aPeeZzcRMcTWf9HkoDluZhoKA-bx36VCI1NcyyTqCg.0822374907', 'usr_2CxUL2LYUpdNRxk4_j2ljw', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_e5N3V_onU5Iu0Jvdtvogmg', 'g3Fiv7a_G0BqgNhf.mjlGC8rYebU98c1GHoFBDD7y9w3uaHbsdDXaOfl_IX5aKfcdu1AUI53eu3nIH_6lrSZPUqpu71nt4tZVmDBMevsyvHHLck84ntuKgIJkbjjMAMhqtW3lcDNmJzk4Y1kXUM1hw9uHXHniL4WC98_RtvKUWMVG-p5nsuZYTmgXiobLin1tTmbD0p2TpbL9TNVRI0wE6q2RULRAVnMDCtZ7PRHd0UAlYDeO-1Fxjb-I-JWFK0bkl1UrINofaKbyAV54BErDOM49UVeeAqV0pjVE3fSgS7LeC4Mgr31Tww0KN8kqWr5uaNIRYZSQloh2Eg3mGJpv0gYS5DuFhPe8CJGtWF4zrdPY-ppUQfCD_GjAmutpLo9kkLbJ1mAcbWxGdzcP4_T6K7BcJFp_qyc-frJDAcaepChvk9M2kgC2D4l52RaXpTbPn1zIXrn4iCARHhReZDcVzCRExkZnLfkj0bOzyBhlRDtO3FlqxBYWw5wpXCQ5wWRWvBh0LLKsNIPUpvSvTasuo1Tffl-43FCb5c40mneWGYe6-swVbLFthQctdu_6XQipCmbiGTY4Rlen77EOojzLb7fnKi0GNxKihoBs2hV6aZVSHXA7QCWZdzEDBgQDsp3WKiPLaYsYWa6PNDiSVB2WjdmV_c8OCvho9og5KlbsFFccW06IMnD2j7nM7UrKu7i_n6uN0UrqGq1La2JFBz5fveOArFJrESThE8iZUoyr6HX9UpMGYncwQj4DLBa3QxAZQXJMDYn8mGCT1g0GymkMm-TxdENc-vEG1Dd-5kSx1EpvMDNuPUl9QIVFOLg7LsA6hBfleqrg.0822374907', 'usr_BbvU1evoRQNlwwUY3AQ5Cg', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_VsVxllkyEBQ148ApwWs4aA', 'EH9ns4Jvh-lmn7Sl.JB8-lK3KD7TYv1bluAUOYi7JJhi6DPkwjn0RakBrEY2T4iMi6NXqyMMmOfbxZRVAkjXQHVa4pTVj5zt2HpxWHJsOFsQCQqWQp-asunB0U6vFmOpBie60Fu-sFP2PBW2b6f5g6ygu1-i1Tg5_DkCyMBOLdTITDg3DJscc3XCVnyX_XlD9kYPC9QmvRvKsvRCPQXWyYdle0TJtX9iOlcIhGLpUv32wpcjZrCTJvM80oAe-bqu4FgsigvibGxPIqQUeky_8hlrXOTQP51lockkTPjX6dDxjGN8iUxUAt1ISEtnuy_jGz4P3SJBHTlP3F_3TO6Mq3QP2ySLV9WNa-RTSxtNrleR7i3Pt-k6NIF6kQWq5yaOhvmbXt_YQwPDTJeeFDdfTkPyxOLMWqLKX-AF6xkvalxMu1tq06SLx4Rx48VahpIqhy_tv82x-vUdej3Zx1bweG1GzF6FlqMRDrN-YMsYQA_dlU-smvG9BkMtPxGkqMbV_QTZ3ugV7RM5xnV0cc9gaos4QIg_8EiuLIGsA4CCUfxc0wXwaAmFvfnAXWzWpzhxpRDeNSWZmqw_gpWPOxHFZcl4vtAZDsz4Can1QP6S4lfu-Hd4fDyiPxrqy4-UaFZzbK4j85CQAv3DMERmdV4jGcQM9T9rPa8_9liUFYEnh8fZI5DrHMbTOBgv6bgKoQdzDM4cRBqhO4CTzG3hYIqiR-oJvUNKmVQzQT5gJwPoFu6tCW47kGOTCS1HbF4YKbFjPTHT5CYhUtlsXYboqQwX88gycPP1d8ds.0822374907', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_QyH4bzrXZbfYQ6UV3XNfYg', '0w5ljY64m1-cEmqY.YAGH9exiqrFlQ0v0Kp8Na5l6W7dfVhR2Uf84EgZJeHGVLFMdwNWV43j43BAFMZKhVH4tph7ElVbh8ONHYUSpR2bOvhRhd4nDgxsecJgLyzl2HO6p8KgLPO0ka8ex7i1cZssGnZdCq03bGCmIfwBR-9FOVdHsS9HGiv9q-IYKvn0MxqVj3HGFKpuPl6ugwy2fPZBDcoYGPEvTpHTUbTKk-16c66eSTim9nEm4RJZFWjjhDgOCxfAW6QNlh2bDojVj0g_2iq7IrdEP8mn4xVCMR_sE2WAPVPdeI4ni3BbJ5WKWLt0yUt4aNoEhXPwHGleDQfY9fslP4F4zBFnsQDxvoErXzbXLGwNPtpkSQqnGmmVjGc7KhZEPf9X19to8G-i7WqsVfehZOyTtJcJY01cDlCt0mLi0vYU7Oflub5ppanJ24aPo-ef0S2Ul0_oJzbEvhHqnut49_RnAauNLxw0G1d-gIqebtrJ2br6jpOFDmKJYwLT8C87FNfapQGOwAEUcJQsreWU6N1L8rA0jb74nwRRYxDjx7za8gzQXht0DFpfg0OKkUv8pAZ79ESlbrKeMjuyFIaAHhQS-wtFPUAkcJiEyxOMzk3ew4kYSAuwOEdfxvdN4UM0siyJqxeahp_q4GZ1YE7n8AMKRUVAURJthjyxBrMB4r87AKvrH08p9gdiJIeCOn-aPFjw25qnyJuScy7xNXVYPAktr4ig4CTu5SRoLm9EM6xy2EcLreQXB9dYoCnZjb1HCMfXm1hzYLEiuVIJxKqaAc_W1hw.0822374907', 'usr_KvjJFd1WmDyCvrQCVGaOxw', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_5lfF4a3oIsde0wqZo7Vsig', 'CnjnUuoITbW87Ydf.vJefiLGx-CbX1n1Pkx0OQYqxcTZZlks_jGO9gwgBWwMcPjcBjHbd5NvaMEzc4-STjhH5JcoCkZgE0n8t9PHJQn-BWs17CmiaP_dhBKKKQFX--RBM7mlMOYPQZ_WE82_tfnwpax5nxfHYhlvnT3qnU48XrNYG5EcR_c-rmZLEtr2YXORpwrzrNO7YWVBqpfkCpvIIP4y8d0KlyEcSCXF1-bPqoo3cDEoEH19jwESaMoYRTychHNDmTdcXhn4BVC442vRT2aqeeoeN01By-V-y_F2Hw4E_n65Es047TBy38CJhi52lC-t78G_HMjSDXUcfj_VBRv9WxPiM53G72a31ieyIYG9WsE6-2cOn5b1dZlQFY2D-O2keIqRwIg01Mt06XU8PKsdYNF4ee66vNtZZc5S2wFfVTOYZhXVis_xzBY9oMnpphy2MZi_TXBH2KZGlO9q_kNdjRONQtzoK4KVnSwqo7PWSJNwxzRbYYlngJbYkjezFbG2I6a8OvhDAvReXXceU6zriZDynwA5bfkF-TRNj04d6TkaUg_yzIyrTRfTDcNPFfKDFKjOkFJDBoNRtUxu8LuhxwDKMTT9OE_u4GOE4EL4G-8SwOuYbDMkELJMMl_49KC1NzijJ_2D71y-umsJ8vwrq9cLBe7ukHlO5Wuj-Jx5IRc3bZYnjncxGsvsw4PxqxaBA41ldPixVrr8Aznx9Myw2dznNsynja-UdApb4scAqq4QmUkiyn46kyEr76suJI2ePrjOJaktd7eNLVUgDNfJlwqhALGc.0822374907', 'usr_m5KAyZcNKuO9oRf47yTgtQ', NULL, 0, 1798700396251, 1);
INSERT INTO papaver.papaver_agent_instructions VALUES ('https://agent.example/poppy/agent/client.json', 'ins_yUF-wLgPi7r9LxCigAlNAQ', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'pay_standing', 'eSS3Jk45X-wqUrzO.fx2-hMMfRYtSAsHSmVBsFCY7EgKm1GUlssF0pAps3ZnFF5h4bY7FH5oH6cCXtmqIc27sk2t-nJk10WrTetBWSxxHyAU14_HoWTN1YPOMjSeezvQklZ-v4T-h0oxE-FvI7tA7LwAYvN9bTTXM_cuY9rWKcepgm1LU4UiCShScnf5AACRQBNsgWClVJ5s-dkYP3EoZQgfWj83SqCXkR8Ue-HgFapTJ_il7LRqERZ1BGdV9q9WuwOYNN-dPzMqQIBoT-llMewsBxU-CWAzoZ3Y6JeUv3UmXGJKhV59zoTgt4PLJt9vfQOo65TKzkcRQLUAdHpZ3ekWnrLqUZZuwovYtG-2oN8yDhi51J3RD-4-nosrUQqzligeaj21NXwnw1OwGCddk8pi3LZxJ6b8.0822374907', 1, 1798696795969);
INSERT INTO papaver.papaver_agent_keys VALUES ('https://agent.example/poppy/agent/client.json', 1, '{"kty":"EC","x":"j__ECwwit2izrY1kIBAH-HcIzXeiKKHtKsknYhOu6Sw","y":"kvgvII4D_X7SpWI-T3SY_7TO-V7Q2vnZLphxdzWi3eA","crv":"P-256","kid":"qLv-e7A8A8pUAU7A3bv3_VIHNk13do92WTqU__5bNYA","alg":"ES256","use":"sig"}', 'e7x7qz44QVqavkSc.L9xvPQZTlG5J5pbOCGwiaJGZxV59aewJ1l9qny2DHGiTBJzSShWa4yCXImOAlCw3a5894CS8oQaDYFdxwRafKAb2YRuQYiDcDWNfpcO_LQeiH5DewsmAA0Win5zwordZ9PDJKpNNhXbIiCCA59PUTpg9MJmAb3z9PyeNcy_tflb0L5VGa99sHeoMEKcpJhkWsthUulLyGxTYBzcZlbljya5yX-obtYmryLwCvnx8B51LZEjjK9ArydCj1vGS0uc5.0822374907', 0);
INSERT INTO papaver.papaver_agent_keys VALUES ('https://agent.example/poppy/agent/client.json', 2, '{"kty":"EC","x":"EXX20Xji_4FztyL-wlQRT3Wef91JrQ46iMrZPFzvti4","y":"uIQbCyL3HIDaaj-ykYPeYeBF_k15D-dKqmNaMVw296I","crv":"P-256","kid":"3L32Blab69uE8W2T23y7ufjz1g6sb_ndQa0mlTSu7IU","alg":"ES256","use":"sig"}', 'vFzlmZeen9nGlOAc.1gRMPZ2InGFXEokC5BFTAGU2pOIa7iY2vuR2zrB11D9RzppbKAaHWcy8dhhi44lDTZLSVD44Xf45e1DGJJ_6EFTooxha2bdLxVn4jWh0XTT_jYR2VN0waDfBSZaBYYeYuaHNDXIWkLljLVQiimdt_XBfO4QoLsMocR-oAiqDt3jRFftve0fomfIe9YmIm8o4dqmHIXxBXkAYN5pNYC8c_pq58jbrcvnPXZUwaXOUN7KIy_mT3swtw0Q7ludtYzHz.0822374907', 1798697396156);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'cleo', 'https://shop.example', 'usr_BbvU1evoRQNlwwUY3AQ5Cg', 'grt_e5N3V_onU5Iu0Jvdtvogmg', NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'bob', 'https://shop.example', 'usr_8GPbbJqMjv8LckBE2_57FA', NULL, NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'ada', 'https://shop.example', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'grt_vZphNuw5i6bBXE8USkyVoQ', NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'eve', 'https://shop.example', 'usr_KvjJFd1WmDyCvrQCVGaOxw', 'grt_QyH4bzrXZbfYQ6UV3XNfYg', NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'finn', 'https://shop.example', 'usr_m5KAyZcNKuO9oRf47yTgtQ', NULL, 1798696796245);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'gus', 'https://shop.example', 'usr_NDfOxf7MGaD13uuF_LXI4g', NULL, NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'dora', 'https://shop.example', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'grt_VsVxllkyEBQ148ApwWs4aA', NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'hal', 'https://shop.example', 'usr_dvSf6A65kS-KI5bfZEbIRA', NULL, NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'ida', 'https://shop.example', 'usr_wfAIziDm5-avnIzTkAuEmg', NULL, NULL);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_hmK16Si_Ve9TNfcDUfEARw', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_BbvU1evoRQNlwwUY3AQ5Cg', '0.2 "operations";v="1" ', 'sid_SUNG-_KAJhDiQVxOK3S89Q', 'IKKrqFBPuY1yC1jy.df-j6CzXT8dFklOTUj450jgD3KafJqzXEAfMWoFpdQ7qdKtv0mfI5HYKMIlK7w0s2btifuxt_4qZAtkiV4b_wy1jD06G_pYF1-aQ-0xLGkclhAiZxzyZdCieLJ47gAUf7BixtCuXXG7-iRebCBaRDEmiToZtMpQXptZRh5Yf3Tuj0PDDgC3aT4rXAIphZpl7FZsMERsFXzBf9IVqCq09EWS7Ucq-fs8pUiRD5jYkc7ggjy3sPsO27lYpJaFSGW7zV3CZdqiF6PotvpUS97dZOSTh8ZRvEn77IXmNEAew453ZMzMX9-dA9TuoVTobMotUgEkZQWln_pW1Znb80fpUnvWA6QB0ldzzGHtPCUwRGV8vc5IyE9IusnPtb8TFqnEk1mYfUcBtaLXJloxsAVdP2mrggEygvSvWr2Mi3_YV1x_yiqWCmzxHGjtpc_3vhuOUTYHJce3PL8WUlRpY6H9o0g0XDTuL5d_4CXg4ZAp3vYkxZdpTdA0Ias0j4QaPKne-OvPXVeg3vnur-6JDe701BGWla6AfXJkLrL8.0822374907', NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" agt_B_hlXCRcNmruPMgzStw1-w', 'sid_sFvFbztgLMO1qLX8iiDs3g', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_8GPbbJqMjv8LckBE2_57FA', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_dbfxNw5nWJqnSFQE_hkAiw', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_1q5_Tjo6C8HIg_sZyfuAzg', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_dvSf6A65kS-KI5bfZEbIRA', '0.2 "operations";v="1" ', 'sid_F6FlJ4iBBR8wMEjv5ZrOpw', 'hfHiVLk_U5xrHEVV.FgieOJRIx5weZERcIkxquLUFMs1ZCvv0roJuXjF5ByOFTE8EtKyniEBAHUX61dC4FNg5vwXMcAEV_U2iULyIekDMAy3XuSUnmwFduasqjC4Xmib6EO5hq-Ad1yb710kC_FGI2__bU_Z8uunvrzQI2KMWGKlS58PDk8tbwgW78KemUy-ZzUi07HwXop3Fx4Hy3VVZxk3p6JRFcN4CMSzpVakZjWmPIlm9qCQYCn07i6jLtZr9wLHSHRDcZb8o0is1D-Qf5ZlQmHIzkEc6G_V_95teXmqCd0mEljLzYevAclQnM32UrtTXLBa3IIOWwanpg81XawEBuZnXxE5StH-PEHeHjqIgeK-uWkmqEEqEoOBXFQaCXLG0V4LHjhtfAEcA0cE_sZi2-Jut5c1dWZpahAOuOCZnE4eTcUeqxMf8nW1IwNaW6vGByvPhzoB3b7-Gb2TOM7N6KmsxEI3vFP7MYl7jXRw0FeTeQd2kAmJ01OIbalqH.0822374907', NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_wfAIziDm5-avnIzTkAuEmg', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_4e7Lz3MmCirwQGVW-r_C-A', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_fDLgaioD35Gr_qjrP_n20dnZ5TOrNie1SaxEg523Fe0', 'E_q097vV0ZcBIQYb.AonSLIf2xFRqAaRlIZzwdcR069Quq7swgYbFNfzb0yYWsu0otaIhpl4DftEl-HsHXoaLMB7DyX3udYmSS2z6aEMRCjV4baIC-G1kWkFRA-eGIHl-DRcRM6ERHgw725qcJhPfMgDkIknwEYJoN1Kuegb7lfzQU16AwWffuMM-1dhsZ88.0822374907', 'ada', 'ended', 0, 1798783195840);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_7x-r1GH57yDoh5wEFn8-R78rN9rHbh8UAfvT165nEFU', 'TP_zQsZzJ3e3ukkv.kKxnTrHaH8w9NReM7H0UgQtk90RQLRp9FIXOMAkkpu4PexpzvmBOscR65wrCHY6fjP4FgQsWzgTGV_KL5Oc6dsoHrpfQ9BUcKwp-SoQMbrvtjbRn6iYoX_jb2Bwb1opLQ4CKWpCOwDiIjQYvQ5ve6skloA.0822374907', 'cleo', 'ended', 0, 1798783195899);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_SDv_mRrwy13x5g6lgrWAAQ', 'p7q4Z0x6GI85Miqh.CiqFc_VDvbZgT9bzWuY8Xj6nvqrs5tOmSd9bMuyN6tISNMbpeO6saTn8Qxk-TMWrGpfGohLnWSSxCiaqhDBvUJdRV-pZixsLdgBrlafuhakmgdC_oGVSk28-oolhvzbch1nTapC_iNmodIVjmuDzTdpwHCLuQdTHq2Jm0yQOAiBWyTjeWVmefwDAz5mJ_C_zl7A-RuDvb4QgDJfg3w2dVfTW04p_gh8P6fW9k4upT6dT3naDaHT-VyKcEtlzLU_YxGjj5E2qv4ctGYYVsv_nNNvkxdwP27ikREoOssYHEmm92gzyzfr8mUIGCd2zrzezjcZTbeNiEaxQ2HVOZssUXucg5jjFYwDY1kdQpJ1TAhAcf9aLcwtTDivZTOGbjRWP8-5W7jJjA6FkeQDJvLe3uH79b9pqf5RcuhItgYjhz4OWGA8kC1DmNo_61p90E1zRUMr5IrZRol4HLvxuxeZXefUTW2Sk-Kt0wTV4F54yqfhhkhr8OiBZ0esuYwoxg0sZL5Z84HjdziQ58pHvHfbWA_g2GR1cTAwA0RRFK14kXjp9erNygNlb5JFNVmkMXri89skzNFx47SH4DHHfGZvrFgWMMiPQ80Q0-59xWXB_XbOv8W7EX4nV-2VAMBU7zyf2JKCrTmSQ-KZg34AUBGSoC6PWMZ0qo1iuz-f_39mPEmr5675XQq9I1MqEN81thj1PKM_t0_Y9w2064AZcOxamqIOFEkQdazoZEqNbnO4YHJ16H0a9yt15m-RWaJ1v44daUMOsHtKTJIFjQ2UKWgpNz2_lBd2owcNlXTz1N5qezOv_7jLNIQ6attDsdg_qTPp5SpIrNN4893UL1u0R2kEahm0qzqdgANaGA7sacZDp-0jPH0msYSAMBfD3U5fJKCf-7W9v58fP4nOBsSVn9BdYvBUiXFPzSPjSCRijtPBHi1uabEnj0EsAByyHiibGjxShwe-P0H4yodhifNDUuvtU5TBtQM0yS-IiJiw8udbLlvqPvts9voW-GHgqmWSQ6gGjL2UQEEnp.0822374907', 'bob', 'pending', 1798696801112, 1798697396112);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_l5wV4xh8EaVlTD2WxUGffDDrEnCRnt3xrvloA4dp8q8', 'LlzrCZZ14OPVlLWZ.jprcYe1RX_TwhPmd8gzaURHBqIbnMmj2EFuhwrvNQZ-Ae4ZpDJMXrOflW4c6nx9s1eXeQvDujeeDvk1vGe37FqwaiWmi6RRUyztxHBZmDOaCGGVp3hj9Y03RxTUtfmcLdyFejCsdi56N5YDmK9QlhZXWHzgTIglqLLrFXQkFb8-q9s0.0822374907', 'dora', 'ended', 0, 1798783196192);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_P0lV1YD_JlD0g02cM4_2yorwvQVDCfNxRs0k_4-2n8s', 'oPbvMS66RXIckw_c.wdsyiFBHpmzBzMIS8sSAD9mHfeEEwJUWBLP8skAIAHDSf9ICF2AqdMjRBWIBe6Ae1qE4ubtv5hTlGlHX_p-cHzw3PLbich0s419733Z9gKGVZ9I-HTZgpFfD8ejSlKdRAlWWGKkm5-vLf8RYdY38kQpRYkPjW-rKk3nH6KLQHrONlLY.0822374907', 'eve', 'ended', 0, 1798783196217);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_OGYG7f3h2TsxmFhZ8qDTMaglqvW_tMsVQFyT7TFi_Fw', 'rzPsk9Bpz2HUdbI9.w0Y6rKJYKZ7dI_wBIoQX6QxG8SD3ThoUyAffPdOn7qsgln4XJx-H-McaKOYKgf7IW3XHGbTP_hxKeV8bgphTZlqGgURL6VbdHAOgfrJUvYMwmHQ8ii-jcj6TXQInWigO5w6yPbbBFum_1v__N3cnhEZzajqhRHxWumAJIC5fBxqxz_c.0822374907', 'finn', 'ended', 0, 1798783196242);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_3lHzJwB33XYAwHhuvptUpE3_iCooRx3DG2GvWmPvtMk', 'XCtCy1MY6ZhQWCt8.59JFoKellEs55XAy_FPguTwZ9wjglEw9RJj152t5jtuX1RTJxoiKCAKDpCfTpkxdJnTQ_WyIRwO9fHaYoaIZFvRoj4S8aS6X77H7iMd440lv_kPooObDK4_JMFxfOYlDkInrTT5tVBngtSka4l2lFgXj4ThWXDWlCr66geWgQvKBa3xLG0SM2FBdGf_t9BWNB397E9jhmnXqtOQBoYf77rZ0KR7IjbIOj-reeXRmiAlhc7Y7DeYIdCcUlnvnveAdXsCxF6u-u7FYs83pAWGUryID7iQQfbq-QhP6okLRjfp587TR5v_ZQsG4CGrsca6jYbp8_xysJoIDyrh35xVcJ3JCRCledlhQhtHwQsv80oHcBgSqDXeCB4Ut2IxZLeGcHnmnCXRktiZ91ycqwJsVxxCZhr0fsY1WUFjX5ydBcwMYKB2WBYkkedUiQw1XTxoi-UeFZ7_lquUlxDRYWvb7mpW04XwJjHamGSPDvyW8gLswwmWqVOI_l9L1Szv7OuRJPVd8Phzuh9NTrCu7TSDXkpU2ABhIziTwBGcCnTgfbVVyq53ANxmmqaT1h5flzCOw4jEHbFa3UGbFC3XpMIiMkzA6ZsD8L96GesKPaHbnRl-JC1m2S__niH7G2qdYuqtHTtq6Lc37cRN1IQtfuN0hyNml1WirZt9-z9-dUHQcCpnwdbWtX3WT2m5In4jZjtmWkpuxA5no71vPv8jOYsfFtANHThhKHd_uGHQMv4ALZJIqU0gSQ3Y9q5C5ssp4bgMgLWcRjZDQUSXM4rjT0bhXGEBgLnUW4ndRD1mOwYeyjybaNqogzt4byLs54o9LAAHvtC0r-kp9bHTDZndub36CKAeejdTN7wis3dX618ysx_odEZYlvZZ3RtCGIEo3E_D-8j1_bcu_Qcf1zrIBFo5FbNE32QfbOr9z33DWONjACSmkV1RZ4dvPcTLSNJ4FaB9_V3Yd-2tvvSoUoggsGMfPvKmRqAkOsDEf1LhDDriQhfIuhDvEfgdEzX-NlxSOBRkme25pdkIPKMG9tReAh32oxRuttizz0c4ZgsPwXP5fK4GXZfxzLw.0822374907', 'gus', 'pending', 0, 1798783196256);
INSERT INTO papaver.papaver_blocks VALUES ('https://shop.example', 1798696796155, 'i7ZjStUyF14ccGBj_Wm0Ur9RkX9hFQsU2mUAwBjPjfQ', 'spam.example', 'Sends spam.');
INSERT INTO papaver.papaver_browsers VALUES ('https://shop.example', 1798783196133, 'VZ6pBXTF0mpJLAwnR1CGAwKiQpWhUvlt4QX2HXT7HBU', 'joined', '{"pass":{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/client.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses_RT60L8HLE2bxZfwKKsHwxw","userId":"usr_8GPbbJqMjv8LckBE2_57FA"},"scopes":[]},"version":"1.0","extensions":[["operations","3"],["links","1"],["disclosures","1"]]},"sid":"sid_dbfxNw5nWJqnSFQE_hkAiw","wasSignedIn":false}');
INSERT INTO papaver.papaver_browsers VALUES ('https://shop.example', 1798783196326, 'TRV6AxBUnzX4mUUQt8T3pIIvkoCkuKndsIUdhjoV2HM', 'joined', '{"pass":{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/client.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses_lTgPRN50fWTZQkTBKeMX4w","userId":"usr_wfAIziDm5-avnIzTkAuEmg"},"scopes":[]},"version":"1.0","extensions":[["operations","3"],["links","1"],["disclosures","1"]]},"sid":"sid_4e7Lz3MmCirwQGVW-r_C-A","wasSignedIn":false}');
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798697395814, 'request:BKjRAyEkOZJWXTGrgZfwUYhMbAvVPHis3To2LFY1g1E', NULL, 'denied', 'https://agent.example/poppy/agent/client.json', NULL, '{"query":"response_type=code&client_id=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fclient.json&redirect_uri=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fcallback&state=state_pxgvdlIRN3xslygFCRjfFJcXBvyGPEEgZ71IKR2l9aM&scope=orders%3Aread+orders%3Awrite&dpop_jkt=53NWsELqiZ5QLaTKxmHHHVoMmBZdfXEfIUuW9ec5gXE&code_challenge=ZIjUqfH_pnKDLwlN8X9K416BKFs-7oabtSdW2-EEE1M&code_challenge_method=S256"}', NULL, 1, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798696855827, '2JyFb9Di0z9qc5pqDgY3VsE8EaL-IzlgY7Nmg58pP3k', 'grt_aeHkbTXLNKcPd7MfxVpRbQ', 'approved', 'https://agent.example/poppy/agent/client.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/client.json","clientName":"Agent","account":"alice","scopes":["orders:read","orders:write"],"jkt":"53NWsELqiZ5QLaTKxmHHHVoMmBZdfXEfIUuW9ec5gXE","redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"ZIjUqfH_pnKDLwlN8X9K416BKFs-7oabtSdW2-EEE1M"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798696855875, '4RcxvKxKsqrnK40bhQm0OeKu0DTeJnAu5S7KkiWWwes', 'grt_crSsFcIu1VNkBTGbw0BHLA', 'approved', 'https://agent.example/poppy/agent/session-tokens.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/session-tokens.json","clientName":"Agent","account":"alice","scopes":["orders:read"],"redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"Ro104ANFl9GprSH5nRnPWSZZUQNVrHlzVxna4eJxTuA"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798697396112, 'device:fxKt4qqT4G4P8hB52mQRXZz8Q4F1YjAbDLN6p_YNgA8', NULL, 'pending', 'https://agent.example/poppy/agent/client.json', NULL, '{"scopes":["orders:read","orders:write"]}', 'user:7Ll9K-J-2CP75S_S9zAceSa-IAkwFJw74jPikx4ZkYc', 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798696856119, '8uTPiMckRkn_H2TO-_q8YmrHMKnjjfoDl8UXA00_7bE', 'grt_GTkWQgs1D-6-LpPYGUtN6w', 'approved', 'app.WyJhcHBfNHptUDdfTDR4SDY5OXM1OE91Z1JlUSIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.KkhA6XMDCSKLo4fiH5eD5xLpZHhgpgepAa48pr4RS80', 'alice', '{"clientId":"app.WyJhcHBfNHptUDdfTDR4SDY5OXM1OE91Z1JlUSIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.KkhA6XMDCSKLo4fiH5eD5xLpZHhgpgepAa48pr4RS80","clientName":"App","account":"alice","scopes":["orders:read"],"resources":["https://shop.example/poppy/mcp"],"redirectUri":"https://client.example/","codeChallenge":"Te9ylgZG1G3yoe8z9RucFJg1SS4yqYeG8rWYgwSdz4I"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798697396178, 'request:bJt3D96-A7CEEnEQJ9jT8jRgX-wyTw1WFqWLPAoof04', NULL, 'denied', 'https://agent.example/poppy/agent/client.json', NULL, '{"query":"response_type=code&client_id=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fclient.json&redirect_uri=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fcallback&state=state_QRaSkmC7-ZVO0jXHWpPIvWiS980FrtzGbfsIefPR1zw&scope=orders%3Aread+orders%3Awrite&dpop_jkt=G4CR4URgp3_MbnuKK5zunGHy3-bVB9Qw_B3a5N7pDWQ&code_challenge=TTdwmIC32MWGFamYDehRz_q_tz34EIxxSmO82ioOh5A&code_challenge_method=S256"}', NULL, 1, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798696856183, 'hc2elDeUHxWyPRrXijEgCtYdXRazlO70YpMIvFsH3DY', 'grt_gXaSv-LWRDBf1i36iCRRyA', 'approved', 'https://agent.example/poppy/agent/client.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/client.json","clientName":"Agent","account":"alice","scopes":["orders:read","orders:write"],"jkt":"G4CR4URgp3_MbnuKK5zunGHy3-bVB9Qw_B3a5N7pDWQ","redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"TTdwmIC32MWGFamYDehRz_q_tz34EIxxSmO82ioOh5A"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798697396203, 'request:0CKB5oskgKiADU_lgnMz6xTcyB8Eltm56bELk9BFUss', NULL, 'denied', 'https://agent.example/poppy/agent/client.json', NULL, '{"query":"response_type=code&client_id=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fclient.json&redirect_uri=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fcallback&state=state_wYp84w12f_sKGVuvhw-iXiKIHaiPP-6vUwfqC3RgwDk&scope=orders%3Aread+orders%3Awrite&dpop_jkt=97a3pP96upZ3h_tzvC5qyneSQ3lRf9JNS17aL2AfN-s&code_challenge=AWjP8jUZdOFc8YRK_BFBymj2gbv6pVUbCYR9CWljUvk&code_challenge_method=S256"}', NULL, 1, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798697396229, 'request:dM9CAvlbdDaXZpcNT13dRZhPMjjKQuz-pGbZr-KpzFE', NULL, 'denied', 'https://agent.example/poppy/agent/client.json', NULL, '{"query":"response_type=code&client_id=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fclient.json&redirect_uri=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fcallback&state=state_8dCTMtdk9V5ZFVPpNVuFzfYh5iAFeRdiLimkx1QA4SY&scope=orders%3Aread+orders%3Awrite&dpop_jkt=fqyxE93gLuZGldkNC_-B8JRgc6skxpK4OOMOiFZbd10&code_challenge=e63WWjrO3dMOnM8QuDYrq9kAPIt-s2llztT6ArWFU-o&code_challenge_method=S256"}', NULL, 1, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798696856233, 'YmiTpqe7R_PSGeSGNYQsV03giImlgJVlha4DvZ1uJG0', 'grt_lc6NbylCmf7rf-muanN8Jg', 'approved', 'https://agent.example/poppy/agent/client.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/client.json","clientName":"Agent","account":"alice","scopes":["orders:read","orders:write"],"jkt":"fqyxE93gLuZGldkNC_-B8JRgc6skxpK4OOMOiFZbd10","redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"e63WWjrO3dMOnM8QuDYrq9kAPIt-s2llztT6ArWFU-o"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798696856207, 'uqngrB0MXPGVV8htz7dYagtL_8fYhNe1GzNb-d8ojRc', 'grt_kGmWMHb-IFZl2QuIdJncMQ', 'denied', 'https://agent.example/poppy/agent/client.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/client.json","clientName":"Agent","account":"alice","scopes":["orders:read","orders:write"],"jkt":"97a3pP96upZ3h_tzvC5qyneSQ3lRf9JNS17aL2AfN-s","redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"AWjP8jUZdOFc8YRK_BFBymj2gbv6pVUbCYR9CWljUvk"}', NULL, 0, 0);
INSERT INTO papaver.papaver_companies VALUES ('https://shop.example', 'https://shop.example', 'Echo', 2592000000);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1801288796400, 'https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'alice', 'cnv_yKHOSUqbyQ3OStCxGRPihg', '{"id":"cnv_yKHOSUqbyQ3OStCxGRPihg","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_rVbkAa_Pr2VPVgfn3rlmPQ","members":[{"id":"cnv_yKHOSUqbyQ3OStCxGRPihg","seq":7,"shown":3,"requests":2,"handoff":"pending","responder":"agent","closed":false,"context":{},"queue":[],"reported":{},"waitingSince":1798696796394}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_wKlLz_8lr29KrY4RUaGEVw', NULL, 1798696796394);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1801288796038, 'https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'alice', 'cnv_y3ehTZqpSxMbqLwX0f2eaw', '{"id":"cnv_y3ehTZqpSxMbqLwX0f2eaw","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_2CxUL2LYUpdNRxk4_j2ljw","members":[{"id":"cnv_y3ehTZqpSxMbqLwX0f2eaw","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{"locale":"de-CH"},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_LcL919lxlWNTXXGVFctMxw', NULL, NULL);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1801288796084, 'https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', 'alice', 'cnv_lLOKVUzPN3n4dOhRecxYgQ', '{"id":"cnv_lLOKVUzPN3n4dOhRecxYgQ","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_2CxUL2LYUpdNRxk4_j2ljw","members":[{"id":"cnv_lLOKVUzPN3n4dOhRecxYgQ","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_lRUjBK_Z9x6dK2RKbEZMRA', NULL, NULL);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1801288796457, 'https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'alice', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ', '{"id":"cnv_S-ZK15A-l_m5tzTdJWsmUQ","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_rVbkAa_Pr2VPVgfn3rlmPQ","members":[{"id":"cnv_S-ZK15A-l_m5tzTdJWsmUQ","seq":5,"shown":3,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":[],"reported":{}},{"id":"cnv_S-ZK15A-l_m5tzTdJWsmUQ_RdMwccs5XElOztBvSR4jLA","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_pVu3m6VPkVzKpIEjQ535pA', NULL, NULL);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1801288797486, 'https://agent.example/poppy/agent/session-tokens.json', 'usr_BbvU1evoRQNlwwUY3AQ5Cg', 'alice', 'cnv_e9Q1tpwSjaf6b9oMqZ9hog', '{"id":"cnv_e9Q1tpwSjaf6b9oMqZ9hog","clientId":"https://agent.example/poppy/agent/session-tokens.json","userId":"usr_BbvU1evoRQNlwwUY3AQ5Cg","members":[{"id":"cnv_e9Q1tpwSjaf6b9oMqZ9hog","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read"]}}', 'v_7mbo0Qt4MJ2THnd5JwJTRQ', NULL, NULL);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1801288797511, 'https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', 'alice', 'cnv_buIlSxaLdTs8r7FuxGfpAg', '{"id":"cnv_buIlSxaLdTs8r7FuxGfpAg","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_rVbkAa_Pr2VPVgfn3rlmPQ","members":[{"id":"cnv_buIlSxaLdTs8r7FuxGfpAg","seq":3,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":["DPbPhWVzspoaH4z4FHjU0vxQ2hQihYHnqnuoP3WESwU"],"reported":{},"lease":{"id":"lease_FfcIGaf6_82nPeNvxw-L-w","until":1798696812498}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_sDfJ6xpTUh8i-5KmWgEgQw', 1798696812498, NULL);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696856108, '["newSessions","account","alice"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696855784, '["unverifiedRequests","fetch","unknown"]', 3);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696856309, '["requestsPerUser","https://agent.example/poppy/agent/session-tokens.json","usr_dvSf6A65kS-KI5bfZEbIRA"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696856114, '["unverifiedRequests","registration","unknown"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696856120, '["unverifiedRequests","keyless","unknown"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696855793, '["newSessions","unknown"]', 5);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696856132, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_8GPbbJqMjv8LckBE2_57FA"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696855814, '["unverifiedRequests","page","unknown"]', 19);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696856316, '["unverifiedRequests","proposal","unknown"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696855790, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_2CxUL2LYUpdNRxk4_j2ljw"]', 21);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696856147, '["unverifiedRequests","feedback","unknown"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696855855, '["requestsPerClient","https://agent.example/poppy/agent/session-tokens.json"]', 12);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696855857, '["requestsPerUser","https://agent.example/poppy/agent/session-tokens.json","usr_BbvU1evoRQNlwwUY3AQ5Cg"]', 9);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696856325, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_wfAIziDm5-avnIzTkAuEmg"]', 5);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696855790, '["requestsPerClient","https://agent.example/poppy/agent/client.json"]', 55);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696856262, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_rVbkAa_Pr2VPVgfn3rlmPQ"]', 19);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798696855811, '["newSignIns","unknown"]', 5);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_y3ehTZqpSxMbqLwX0f2eaw', 1, 'message', '{"type":"message","message":{"id":"first","role":"user","author":{"type":"agent"},"text":"Grüße 🌺\u0000","context":{"locale":"de-CH"}}}', 1798696796021);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_y3ehTZqpSxMbqLwX0f2eaw', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696796021);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_y3ehTZqpSxMbqLwX0f2eaw', 3, 'message', '{"type":"message","message":{"id":"msg_pip6e19no99-mroRxjkNww","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"first","text":"de-CH: Grüße 🌺\u0000","extensions":{}}}', 1798696796034);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_y3ehTZqpSxMbqLwX0f2eaw', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696796038);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_lLOKVUzPN3n4dOhRecxYgQ', 1, 'message', '{"type":"message","message":{"id":"req_DBz2LC986Jb8pA1ivCytfg","role":"user","author":{"type":"agent"},"text":"Pay."}}', 1798696796056);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_lLOKVUzPN3n4dOhRecxYgQ', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696796056);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_lLOKVUzPN3n4dOhRecxYgQ', 3, 'message', '{"type":"message","message":{"id":"msg_CRKX3oTn9xJy7fE3S1uLfA","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"req_DBz2LC986Jb8pA1ivCytfg","text":"Pay 9.\n\nI will do this once it is approved.","extensions":{"operations":{"operation":{"operation_id":"op_K_a2uwi0rP_M6lFihJDrow","revision":"rev_j999OFY-0_xlAlwfbCkrkg","summary":"Pay 9.","terms":{"amount":9},"expires_at":"2026-12-31T06:14:56.074Z"}}}}}', 1798696796077);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_lLOKVUzPN3n4dOhRecxYgQ', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696796084);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_yKHOSUqbyQ3OStCxGRPihg', 1, 'message', '{"type":"message","message":{"id":"req_pFq2VSv7R6YWHEQc2SU1dA","role":"user","author":{"type":"agent"},"text":"Hello."}}', 1798696796357);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_yKHOSUqbyQ3OStCxGRPihg', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696796357);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_yKHOSUqbyQ3OStCxGRPihg', 3, 'message', '{"type":"message","message":{"id":"msg_83oCkI6KIos0H7oYDROoag","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"req_pFq2VSv7R6YWHEQc2SU1dA","text":"undefined: Hello.","extensions":{}}}', 1798696796367);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_yKHOSUqbyQ3OStCxGRPihg', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696796372);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_yKHOSUqbyQ3OStCxGRPihg', 5, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696796384);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_yKHOSUqbyQ3OStCxGRPihg', 6, 'state', '{"type":"state","working":true,"performing":false,"handoff":"pending","responder":"agent","closed":false}', 1798696796394);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_yKHOSUqbyQ3OStCxGRPihg', 7, 'working', '{"type":"working","working":false,"performing":false,"handoff":"pending","responder":"agent","closed":false}', 1798696796400);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ', 1, 'message', '{"type":"message","message":{"id":"req_gTyydzMrTWHvm8cLPf_Wgw","role":"user","author":{"type":"agent"},"text":"Hello."}}', 1798696796410);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696796410);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ', 3, 'message', '{"type":"message","message":{"id":"msg_i3x8pJz4WYYOl2Kac-y-CA","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"req_gTyydzMrTWHvm8cLPf_Wgw","text":"undefined: Hello.","extensions":{}}}', 1798696796428);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696796431);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ', 5, 'direct_opened', '{"type":"direct_opened","conversation_id":"cnv_S-ZK15A-l_m5tzTdJWsmUQ_RdMwccs5XElOztBvSR4jLA"}', 1798696796442);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ_RdMwccs5XElOztBvSR4jLA', 1, 'message', '{"type":"message","message":{"id":"req_8ck1BifA6LDdcpgOKzJqNA","role":"user","author":{"type":"human"},"text":"It is me."}}', 1798696796442);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ_RdMwccs5XElOztBvSR4jLA', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696796442);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ_RdMwccs5XElOztBvSR4jLA', 3, 'message', '{"type":"message","message":{"id":"msg_Pfdl9RURTGZRgVEmmFhRtw","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"req_8ck1BifA6LDdcpgOKzJqNA","text":"undefined: It is me.","extensions":{}}}', 1798696796454);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ_RdMwccs5XElOztBvSR4jLA', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696796457);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_e9Q1tpwSjaf6b9oMqZ9hog', 1, 'message', '{"type":"message","message":{"id":"draft","role":"user","author":{"type":"agent"},"text":"In a draft."}}', 1798696797473);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_e9Q1tpwSjaf6b9oMqZ9hog', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696797473);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_e9Q1tpwSjaf6b9oMqZ9hog', 3, 'message', '{"type":"message","message":{"id":"msg_OQKED44ySsxvOrH9fzZXVw","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"draft","text":"undefined: In a draft.","extensions":{}}}', 1798696797482);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_e9Q1tpwSjaf6b9oMqZ9hog', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696797486);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_buIlSxaLdTs8r7FuxGfpAg', 1, 'message', '{"type":"message","message":{"id":"req_qMGtEbzK2dvslZobZYW6ig","role":"user","author":{"type":"agent"},"text":"Stall."}}', 1798696797496);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_buIlSxaLdTs8r7FuxGfpAg', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798696797496);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_buIlSxaLdTs8r7FuxGfpAg', 3, 'message', '{"type":"message","message":{"id":"msg_ZoPT1PykvA0nokdpsUqJag","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"req_qMGtEbzK2dvslZobZYW6ig","text":"One moment.","extensions":{}}}', 1798696797505);
INSERT INTO papaver.papaver_feedback VALUES ('https://shop.example', 1798696796147, 'fbk_dN8TZ-FEcVlOxs1pFbe4WQ', 'https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', NULL, '{"task":"Gift wrap","description":"Wrap an order."}');
INSERT INTO papaver.papaver_feedback VALUES ('https://shop.example', 1798696796154, 'fbk_6Ae5ekS4wrMLzb_JWzvYsg', 'https://agent.example/poppy/agent/session-tokens.json', 'usr_BbvU1evoRQNlwwUY3AQ5Cg', 'alice', '{"task":"Gift wrap","description":"Wrap an order.","kind":"missing"}');
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806472795833, 'grt_aeHkbTXLNKcPd7MfxVpRbQ', 'https://agent.example/poppy/agent/client.json', 'Agent', 'alice', NULL, 'orders:read orders:write', NULL, '53NWsELqiZ5QLaTKxmHHHVoMmBZdfXEfIUuW9ec5gXE', 0, 1798696795833, 0, 0, 'n_aiZVBHbMeDTOYttSiyaQvQ', 1798696795833, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806472795891, 'grt_crSsFcIu1VNkBTGbw0BHLA', 'https://agent.example/poppy/agent/session-tokens.json', 'Agent', 'alice', 'usr_BbvU1evoRQNlwwUY3AQ5Cg', 'orders:read', NULL, NULL, 0, 1798696795891, 0, 0, 'n_bSSVlYmJ6upteRA-e5s0UA', 1798696795891, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806472796121, 'grt_GTkWQgs1D-6-LpPYGUtN6w', 'app.WyJhcHBfNHptUDdfTDR4SDY5OXM1OE91Z1JlUSIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.KkhA6XMDCSKLo4fiH5eD5xLpZHhgpgepAa48pr4RS80', 'App', 'alice', NULL, 'orders:read', '["https://shop.example/poppy/mcp"]', NULL, 1, 1798696796124, 1, 1798696856124, 'n_2v-2LTR12kkw2gXSDBWzrA', 1798696796121, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806472796188, 'grt_gXaSv-LWRDBf1i36iCRRyA', 'https://agent.example/poppy/agent/client.json', 'Agent', 'alice', NULL, 'orders:read orders:write', NULL, 'G4CR4URgp3_MbnuKK5zunGHy3-bVB9Qw_B3a5N7pDWQ', 0, 1798696796188, 0, 0, 'n_1wBk1wIdIeDQddoZonT_2Q', 1798696796188, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806472796238, 'grt_lc6NbylCmf7rf-muanN8Jg', 'https://agent.example/poppy/agent/client.json', 'Agent', 'alice', NULL, 'orders:read orders:write', NULL, 'fqyxE93gLuZGldkNC_-B8JRgc6skxpK4OOMOiFZbd10', 0, 1798696796238, 0, 0, 'n_DJkpYa_fmH-ecJzZ_lSn1A', 1798696796238, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806472796212, 'grt_kGmWMHb-IFZl2QuIdJncMQ', 'https://agent.example/poppy/agent/client.json', 'Agent', 'alice', NULL, 'orders:read orders:write', NULL, '97a3pP96upZ3h_tzvC5qyneSQ3lRf9JNS17aL2AfN-s', 0, 1798696796212, 0, 0, 'n_ZhXqJC9tQmd6dyepXqAMdA', 1798696796212, 1798696796244);
INSERT INTO papaver.papaver_migrations VALUES (1);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798697695913, 'op_yN5y0QTTKJIxnRDCFb6hfg', 'https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', NULL, 'alice', 'openapi', 'pay_pending', 'rev_Xjw4rPXNx-2CSVsRWriOZQ', '{"input":{"amount":1},"summary":"Pay 1.","terms":{"amount":1},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798784095913);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798697695922, 'op_1d-30mZ3m2PTUGCZPOJOfg', 'https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', NULL, 'alice', 'openapi', 'pay_settled', 'rev_i18x7hbf9qpNh_ncO0ThOg', '{"input":{"amount":2},"summary":"Pay 2.","terms":{"amount":2},"basis":{"price":1}}', 'settled', '{"operation_id":"op_1d-30mZ3m2PTUGCZPOJOfg","revision":"rev_i18x7hbf9qpNh_ncO0ThOg","approver":"user","approved_at":1798696795,"reference":"apr_4fMIXWmhfJqRcRruPvzSVA"}', NULL, NULL, NULL, 1798696795947, NULL, '{"kind":"done","result":{"account":"alice","paid":2}}', 1801289695922);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798697695953, 'op_JqlRtsMj5N7OZL32WT8KJQ', 'https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', NULL, 'alice', 'openapi', 'pay_rejected', 'rev_soIeU5HKINhpLuVvsCXSPg', '{"input":{"amount":5},"summary":"Pay 5.","terms":{"amount":5},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798784095953);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798697695976, 'op_ZOTo1fcFlL08Q6YYi-vnlQ', 'https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', NULL, 'alice', 'openapi', 'pay_standing', 'rev_bi0XiJUUdk-R5XmswSkl0Q', '{"input":{"amount":6},"summary":"Pay 6.","terms":{"amount":6},"basis":{"price":1}}', 'settled', '{"operation_id":"op_ZOTo1fcFlL08Q6YYi-vnlQ","revision":"rev_bi0XiJUUdk-R5XmswSkl0Q","approver":"agent","approved_at":1798696795,"reference":"apr_SuWavkS8b0JihrRBXkAlnw"}', NULL, NULL, NULL, 1798696795988, NULL, '{"kind":"done","result":{"account":"alice","paid":6}}', 1801289695976);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798697695928, 'op_ikajzUEypHeF3GBb8lQINw', 'https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', NULL, 'alice', 'openapi', 'pay_unheard', 'rev_f0bHPEmG7dn6QShC_TIXeg', '{"input":{"amount":3},"summary":"Pay 3.","terms":{"amount":3},"basis":{"price":1}}', 'settled', '{"operation_id":"op_ikajzUEypHeF3GBb8lQINw","revision":"rev_f0bHPEmG7dn6QShC_TIXeg","approver":"user","approved_at":1798696795,"reference":"apr_I-NovuG3P9LnP2IkzNGidw"}', NULL, NULL, NULL, 1798696795999, NULL, '{"kind":"done","result":{"account":"alice","paid":3}}', 1801289695928);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798697696074, 'op_K_a2uwi0rP_M6lFihJDrow', 'https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', NULL, 'alice', 'conversation cnv_lLOKVUzPN3n4dOhRecxYgQ', 'pay_pending', 'rev_j999OFY-0_xlAlwfbCkrkg', '{"input":{"amount":9},"summary":"Pay 9.","terms":{"amount":9},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798784096074);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798697695936, 'op_pCVrsTJuj9lQAZPi8VjR2Q', 'https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', NULL, 'alice', 'openapi', 'pay_unknown', 'rev_rmJ9dYauXTGjjFgbq2caRg', '{"input":{"amount":4},"summary":"Pay 4.","terms":{"amount":4},"basis":{"price":1}}', 'unknown', '{"operation_id":"op_pCVrsTJuj9lQAZPi8VjR2Q","revision":"rev_rmJ9dYauXTGjjFgbq2caRg","approver":"user","approved_at":1798696796,"reference":"apr_CNImIDZ_Y7tpnV5D858atg"}', NULL, NULL, NULL, 1798696796011, 1798696856164, NULL, NULL);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798697696265, 'op_316XBXQS7EBOPjOuafnJKw', 'https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', NULL, 'alice', 'openapi', 'pay_unheard', 'rev_K5wMmKiCvRvUIjOkuF9w1w', '{"input":{"amount":13},"summary":"Pay 13.","terms":{"amount":13},"basis":{"price":1}}', 'settled', '{"operation_id":"op_316XBXQS7EBOPjOuafnJKw","revision":"rev_K5wMmKiCvRvUIjOkuF9w1w","approver":"user","approved_at":1798696796,"reference":"apr_pYYBVh0Ajt4vW-W3n8GkxA"}', NULL, NULL, NULL, 1798696796275, NULL, '{"kind":"refused","status":422,"code":"no_funds","message":"The card is empty.","operationId":"op_316XBXQS7EBOPjOuafnJKw"}', 1801289696265);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798697696282, 'op_J82EEWfpAbF03RpGqCbe4Q', 'https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', NULL, 'alice', 'openapi', 'pay_settled', 'rev_mgVy_ehKnACgY1kpC5y0HQ', '{"input":{"amount":14},"summary":"Pay 14.","terms":{"amount":14},"basis":{"price":1},"declined":{"user":{"reason":"Too much."}}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798784096282);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798697696299, 'op_JSHoZ9fKnaMnqUdhSZSgYQ', 'https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', NULL, 'alice', 'page', 'pay_confirmed', 'rev_nY8d_u4N3HwaAlIPY06DUw', '{"input":{"amount":7},"summary":"Pay 7.","terms":{"amount":7},"basis":{"price":1}}', 'proposed', NULL, NULL, '{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/client.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses_wnsvU2kc7b8qxIkUz5lBxA","userId":"usr_rVbkAa_Pr2VPVgfn3rlmPQ"},"account":"alice","scopes":["orders:read","orders:write"]},"grantId":"grt_gXaSv-LWRDBf1i36iCRRyA"}', 'Gi6sRCl0tXTCy11BMBbrDVsdhgsS-JuPjAyindbZgOk', NULL, NULL, NULL, 1798784096299);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798697696317, 'op_Q1dQdmLeoSDPwj1esmRRhw', 'https://agent.example/poppy/agent/session-tokens.json', 'usr_dvSf6A65kS-KI5bfZEbIRA', 'ses02_yiGo9rEYKY6VnNVpcDVzJA', NULL, 'endpoint', 'pay_guest', 'rev_k07K4HauQYYXLTYsT47XvA', '{"input":{"amount":8},"summary":"Pay 8.","terms":{"amount":8},"basis":{"price":1},"number":1}', 'proposed', NULL, NULL, '{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/session-tokens.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses02_yiGo9rEYKY6VnNVpcDVzJA","userId":"usr_dvSf6A65kS-KI5bfZEbIRA"},"scopes":[]},"proposedIn":"ses02_yiGo9rEYKY6VnNVpcDVzJA"}', 'iu6q21Px7-DPMYPADkd1FusKGiuS8rG59xt7ZkAL4Mk', NULL, NULL, NULL, 1798784096317);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798697696333, 'op_PqJ1PobaH4TbdKsMjXGOdw', 'https://agent.example/poppy/agent/client.json', 'usr_wfAIziDm5-avnIzTkAuEmg', NULL, NULL, 'website', 'pay_guest', 'rev_o1AgUfCdyLSIOufbWCeAqQ', '{"input":{"amount":11},"summary":"Pay 11.","terms":{"amount":11},"basis":{"price":1}}', 'proposed', '{"operation_id":"op_PqJ1PobaH4TbdKsMjXGOdw","revision":"rev_o1AgUfCdyLSIOufbWCeAqQ","approver":"user","approved_at":1798696796,"reference":"apr_up6EDyNgfpa4YtvRm7C9Dw"}', 1798696796350, NULL, NULL, NULL, NULL, NULL, 1798784096333);
INSERT INTO papaver.papaver_provider_tokens VALUES ('https://shop.example', 'alice', 'v_cA_k5H9xUMuifIoNeAitxg', 'kV0md7yOs3iKicvI.un3ugMwMeyAmQNnYrCKM9_4-Z9CgKMhHj6xr07ZXV6jqIZga4LRaU45mNc4yTmYviAGMYDTur4iqNR4psobCjmCxkQusJBtLceQLXKBPbT4akPwXy0ZAukm3ykvvfeFebwwTzvKRBxS7KZxdD9r4l89Mxns7.1788063252', 0, 1798698295819);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806472800000, 'FKVd7fM2JuuidGSuJ2BeBX4DuSgx3nVaXHdGNaR57Z8', 'grt_aeHkbTXLNKcPd7MfxVpRbQ', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806472800000, 'N7K_ziVb7xpXnDSeQaVnNRssMI2T9EL10b5XYpWNu0s', 'grt_crSsFcIu1VNkBTGbw0BHLA', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806472800000, 'HuD4NR90I-GWwodJxad4sANKOffmgp10L1WVTJ8WPYc', 'grt_GTkWQgs1D-6-LpPYGUtN6w', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806472800000, 'qzP36GVWAohxaucvRC4TiNBwJP08o_lLdqVsZX47hpE', 'grt_GTkWQgs1D-6-LpPYGUtN6w', 1);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806472800000, 'WMsfYbU1dy3i-AmyTSu0eZ18_Cqh7k-PsbqbWQIMv9k', 'grt_gXaSv-LWRDBf1i36iCRRyA', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806472800000, 'zxUk3H0mkLtCdCeZ0hDHzrILudRrKHZWsBFcAVxaaOA', 'grt_kGmWMHb-IFZl2QuIdJncMQ', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806472800000, 'qINmw-3xj9qcHZXarC6zfcEqLdYcKmyOfKw865o06Wc', 'grt_lc6NbylCmf7rf-muanN8Jg', 0);
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'D97QuxPBt-IaTZAxoajgZMUku-KWgSkKFj99L7TMl_w');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'HtA57zcwc1Y9IQ9w66-3ZGhAXJ0-h2HehXJonurRjsM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'YNz7qm6ooGS_cvn42PER5tGgMUd4vpsRN_PR9RmXfEQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'QuMA7POJ7XdH8Q0hPAnt4oHyVHF30KGsAdY4ouLIjow');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'U6ZXK9AyOmfIua8eKOJAz_Su3XUUAvNw5d_70NCN9Yg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'sSA1YJYeXitM5fogpfhPCYSvJV9sGxKP5loU3ZzKFeA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'sLLTmF9mLqRUVbaBdXxezfED9GZvCgMrtYEVip9T4XI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, '9io767Ro9_VUIAM2MdqRlnjbbHXXvb-8pUvOxO3M8KA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'i7A4rfK-Dme0FUnQmR7t8IfXHjCSq_M-TKNjxCgfYok');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'kjzXzOVEQDhZ9a0tL6K8OIAZ8Cf9ANB0_cESy3ni5mk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, '12U8ijCTteonLEmSsKLaOggvWtqB8KxkaduQJtz-mn8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'TI-4_l-dCi2sQYG6pugbG11QpVKa1APV9io3lV7IdTs');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'YxNcxF1IFUbZVIN1zVHlYaIDF-TweU567Obvsoq_gUU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'W3gcL8WweQMKjg7dmJNdwHWt5dx2IcpbOBrJwCqFLYg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'wOMWD8o-qLn6j2J1xBx9S-aUTag66-4-2CYPvxL01es');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'pXAFP1Ci4HVDTQdLXy8L8FE99hQrVQmxqGKsPCP7Ynk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'u0l2nSQsy49VO_kBfjrPgsgK0mJHKd32wDtDp2Wgqls');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'C-Dv6_muC3ND9clhByx_pQn0AFJLmpRppFVDgIUAMLw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'JW26pAi49jkA7IgcolY10D-ClQ5Qs6AfX_zDKOGFwJc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'HpQEkCZwH6hCdjP_m0kU9Tc5sBnm6r78IvM57NEyjog');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'rO13JPhXlP160N2yzTlwBXpwSYtZyJgcLd2x97gIu_Q');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'VsEcy-NTZRuHe3sPp8oqDV-ZZ8I9ydeOXqzrBGtaZvc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'LIxI7EXfflWa1tVIEzyKdcjTZMGFFaeOfvjhMqwNFmw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, '6fILcods8PWlQqCaWfg0PnYzd-gry3sVDhnK_3-Pej0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'fvbIqNHqxujIYyMMfE5TIpo6OumJoIq340mRwzXIDt4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'JpqdffU7ZlXKxrC83AreVWf79FjrxmvjlamSeBSYiOU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'HBWca0AtivIALcTxGqpT9xD_apMEST0DFIEEjUhRsW4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, '-Iolv2eER6efkwSaiU2s9xcdGGbf0qd8sTzi4OTWkkc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'QR2fWJZ_aJRAYVHOxajQkHS5qpQb1E81DaW0ism54Hc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'e6xUVvxTA1D1EjRzJa8-YD3m6e3s3ueD-UuOJEVBNp4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, '0LxVYkmGXp9yuF5WncDi6Nbx81c3KPaQcjZFlF_qxz8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696885000, 'l8hRwJItN-rr42RLgv89SxL2TXbR4po4ymQYnuVrhkk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'qcDoifSRsiRxNxyS_sECoGPiYX51InP4oy0sr0hENyw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'hSHFbvpv6cuO_H094uGk-Lt7Ao_5M-yw_3vZ8dawGXs');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'KDAHG1FVdN4daf42oky29l1Jz09ne1YO_8xUGXZnpd4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'cciMRdL7nx6M37NhXmCIocu70G_7e4xzpK3p9io_RvQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'r49BSbA-2N6rCEPFBpNrzKu9gAhY8xmvF6BtQ5Uj_iw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'h98OGzEBm93Bw6sjFQUcB7uTn4_j-_5KAHMCE68VRdE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'wD5jIvC0XXy50_HRP2X6rD9_xtHFEDwId7YnO-bjRhE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'fDrv2DtYQnnNlxU0AmjKSTS5XGWrISv3NfMVrXfW77s');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'UmZdqaPNsRmcjlFBQn0lWcbSbIT8E2bNPLwG3baOIEo');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'u0MTQpx7BKaAJWSSO09LRxDBRunBe2Ul2_eed5Xn9kk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 't8fmtflZ-eEOKCMbYAGOYddEEBNcMUvUURqKu2ML7Ic');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'bLhswwvso8MRFiNWs2oPyrF9tuoQmEgi8UYI-q1Havc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'mVg4m-a0uDtxFTlO1B6UJE6NFXp0G-yhnjmXmnVW0UA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'R6FvKwP1kVCw03XmcUF1iAttIkfTrF9oXFcESYkaxSw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'jDzBxtHP3hkDeEQexBDjIqYuwSJR29v1Z6V4TGy6DFg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'RWm37B4MhVqRsANNTGRRo96_yJVOxeE988B8NjN8h54');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'Qij55h-VygOydHRROPQl1sDaALet5VMD34NedhXDaZ4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, '09NBe75rareszUQuag-NTbWy75LxwHhg9xngnLzA4Uw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'f1kO9P3CJcuVLfWxqP9b70RTSTguSWMQWj49tN5ixcw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'oeluoiVoh1lDmIMiglnMW67G5Kb1M3oGPNdAbjuyeHA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'j6ZEyB4ij57va7yuzrqxUluNParsMipCvNiNs7Tfmz8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'lo6rD9C1iePSslwzfWD2nYNmzNMloXg6jisGBXzMGPE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, '_2HiWF82Mrd4hJjY4J9C23D6QikV_Kv0SrU9-PVYjtY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'XofaHzrcWQFmUXIbTzhkrRpHZU238RrsSq49_C2Y338');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'CUkc_5kwne5HjNB4_t_GMw4oyuKYUZw0_KEX6uf6lhs');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'cHiKGOIm3A9_7KEcWEbw723VBkj7u4tQev2I6OL-ya8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'h6WpI3bEFPkK1nvcI4efg7Y6XncHBgrOjVLTk3rFPYI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'nFDGgmeUjqJApRz6Jb0fXnAecx31lYsxcdoc9vu5XuM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'C-SS-KblrUuuPnxQPjJ8VI-aPNYqkQTnhYgdN_OEsaI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, '30PuvyJ7vGtLDvgp3CBHMDadUsZBOkr2Vqls8F-QD4E');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'HeAZjPZHbjbK-YcEt4i9kDUE4qtPvuBpCeExvCQzTOc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'PmfEwmGio7e9Z0rr7psoy7ALo88S-gJMpe0tzdXdZZY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'YRH_rZSIvWUDE3oSfIOXUwghbSJbCQn0QPztIaEuOYE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'Isl93t25DjIGkz-hHuUbF8njtpj6CsiGuTf0-4ekxP4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'XkIRJCiOpEbSSO9k7Vc9XZQBu91WYccc-C4NTg_WdQ0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'ONPDPObr3vEaMyDojyIQMqDHJMUtua-wNOzNzngJj50');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'rIDGNTMNeGMuD7Lx9XgApNsSujTOxWNhGyeqDWGXidE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'PS8ZJgx-J8uBQlNJI5JPfa5eQcu5Fe7aT2WqIrU2prg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'cTOADzsc-vIx1p9hCzeuv4hfawl01i_nvpd0DYr1HW8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'TzHKV4MX8Lat-C-UmfAfV2c7Nslz2QuKsxAw2kk9suE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'AXbLCuOexN-IMqs-BYMPQrKvMLZE4Zl0bFCDmxivH-w');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'ZV1eWwIYx5OiRPGueSxIw9lcIaqthWIl0d4I89wug0s');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'wxHQI1pPlaneonrQil0TrepApjdvFMXrXkB__0klGPw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'A9ZWHeogLZ-AA7pbrLu7f1eGvMAi-CW5ld3TArojGrk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, '-AGTKaVlwbBwekED0VWvqJUHAgT0uUz-2jgbuDYSR1w');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'A5OFFOcZsXwZMYTF9UJAY_0Aoe3d3i3Gw1CuITfBqe0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'QCnv0EuKqr3tbTWFluEJkEtFrYXrpptYalEnLc-eXHA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'DbpeXO9g9WjKvJbJxaM0lA0KccdJblCNoaAEhYs8Mj0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'jKwbVrbD7K686MNuoytdqyNQZaLQFw45ssgeTCy-SQk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'yJKokSupb0kQV6shCo_h7kKMTb11qpOreryrUKW4ncM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'mzWiFNloOAsIXvPJwBGYhFAsAHcJzfteqeZApDtXRHg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'XJrCJBGAr1kpzG-nadmvZnPYThlF_TpZA0f5ZYBE7dE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'kyLcdDsRCs05eWaIp6VCrkgZBDBFVsngRzhMz8_e-ts');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'ph_-mHZ4XlkywzDl9J3NOJmDqXUThQ57GA3ZcBvKFCE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'ZTs-ylv4ULffY1qEMVC_gb6ZCdlh5tJI8WFml4C_xjo');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'ja3hAs6vK35Vry6tmxYC1Cp_TZL0p7zhN3_Epq2Ubj0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'Hsgvom_sh0B_eIqG2NI_SspqG9kL4sG3JXLHf807deA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'Zyr8gqJx260aeGrLT8x6Zhc5joS2KP5z_VbK0aiakes');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, '4iOpedqx4hJQl_u0IKpjL_jHUoskahhrKnfr6-j90s8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, '6onIPX_b_dWW5fg1s7BPvq2SjzWHu4VxlL9aQES_DoI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'Ephz1ERFe8-QfJ2NIgAhmrYmCeSYcDHbrfIOX9vYE8E');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'FxA2sySqFh2qw0PhDSsBeJUKFLTEPmrCOhqctLgm6tI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696887000, 'AC_sU3LbaDMOcvc6On0suMd2kqz1h75CkFqHVQyFBUY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696887000, 'cYMvlhdL9yRDCtQVfdDFu0JokZM5B0ymuv89TKX2TrE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696887000, 'u-1bFHUA5H4KCDxOIo4kleN9Lb2-FFicZAxVYaGFxow');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'UfdBmkmnQHBJI7etiiXvwzeHzhxBra-eG87AYbSfxvM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, '4CdSfUAiyUjuEJCfZqfuqtG0jjM3RPPwqWKatMMAH4Y');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'HOh7Q2l8awCpLWSm5MgLvchmAytQWEVLVj1BDLysDWo');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'jTf2Hm7xyV3n5vq__ngqPuc1SxCajubHwQhOdPQIr38');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'szqMXVzauXkyoGdTxGhz1h1Be9Myy7Q0Gex4ep_BJp8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'UcYZIxHGZj7pNewE2k0wKYsQTboe6Kmzk0Xs9_FwXr0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'Qs9aAE2_DGfl9IV2vaMWUCxsBp1p-YO8knCIkwhvom8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'WS0MLZjQdXF5RNq-eeDLtD9CorhdOCaduhM5jTlyrcg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'S8nmxEEurXi-hS6kWPiMvOogO6SBmkBlR1_5DDmJkss');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, '_ThcJKPxIaf8K8j4tHpOzSIvk2fh7CFmYuaIZ9vCxCc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, '6TdvoZqu5FjI1AqvW2ZpZ8JeyWJbyp6irSo8anaCbJg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, '9p9PAleOqJsyqctklMuyknFPbgOSgO-f-vUfLsVl6Fw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'YeM3gN9p8T0YBhkvWzyQnjFqk7i2n7YKnBQ78yc1kc4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696886000, 'cM2F_iVititpVFEeNlkCv_P0cYs0B9IygGsWFqLeKo4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696887000, '97cv_y4iQei2U4b83B6tsUsOw50Pqf91JWmDV6ipHLA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696887000, 'fMuCaqZXjbmbGzUPgs-eqmcwXsSptlUwl75MP3RIQTw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696887000, 'N3NiEER15pZFaLRRvWLTEacMYIECPNi2DEU2SiELwoA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798696887000, '7baq6BN2FizM6CcvXJVpJff0B_AFZSo7DJMEjyOeGB8');
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ_RdMwccs5XElOztBvSR4jLA', 'ltfyPBnmmKYtrJ3GIdSKP8Vx527NMfuoQ6fny4QhA-I', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ', 'supxqs852G2G1eIskL-En4xMwg16cB2MSw9iqduHWDE', 'v_1aYj21vrePmiQ4pwlnL3Dg', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_y3ehTZqpSxMbqLwX0f2eaw', 'ORtniTcPvQRw0yae6pBxiIMA-2Dm-l4MttDaimIUHbY', 'cnv_y3ehTZqpSxMbqLwX0f2eaw', 'zGH_T-zxr-cYCCZH5y6lD3qqDhIWzPZcLMO3DRSnxZA', 'v__Iq35FhQhO5-yeUWJCVA_Q', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_yKHOSUqbyQ3OStCxGRPihg', 'v2BWlGZeDiJLG5QCV3iTIVQREkKQNbI3s4e9B_Y-_ps', 'cnv_yKHOSUqbyQ3OStCxGRPihg', 'XweSUEnII7_kzC5mhUFeWHZJuoEFYWG4loOUVhIs7UQ', 'v_lvJCBTgmJBZmSEWhaej1xw', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_lLOKVUzPN3n4dOhRecxYgQ', 'Klen7bB1XcfC2FBx-ZNrg2eMBmhqkpMrV_cKoZzs66I', 'cnv_lLOKVUzPN3n4dOhRecxYgQ', 'Q6ocxWoiyzyLpdacVpIVSAmjbNQfwdSK26agsID1GO8', 'v_LZAcOTJshwTLYpwqPqw8ww', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_yKHOSUqbyQ3OStCxGRPihg', 'EelIwt8u1gcpjmtbCyfKXwzfDIZInwT2ob7AoayP6-E', 'cnv_yKHOSUqbyQ3OStCxGRPihg', 'J7FMiuSXRfgrwIlJybfGHK9-PCHYMbYweDhkjwpXGF8', 'v_NDtmJbOr9qU-i9OEQbGWpQ', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_buIlSxaLdTs8r7FuxGfpAg', 'DPbPhWVzspoaH4z4FHjU0vxQ2hQihYHnqnuoP3WESwU', 'cnv_buIlSxaLdTs8r7FuxGfpAg', 'HTTZI5pNuEZNJBaNJ1UJczb0UTfKQHKUAtDFlBsTO0g', 'v_7bKXv0gtPuKhrRWFMgk2PQ', '{"action":"reply","id":"req_qMGtEbzK2dvslZobZYW6ig","pass":{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/client.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses_wnsvU2kc7b8qxIkUz5lBxA","userId":"usr_rVbkAa_Pr2VPVgfn3rlmPQ"},"account":"alice","scopes":["orders:read","orders:write"]},"version":"1.0","extensions":[["operations","3"],["links","1"],["disclosures","1"]],"grantId":"grt_gXaSv-LWRDBf1i36iCRRyA"},"messageSeq":1,"runs":1,"journal":[{"step":"say One moment.","said":"One moment."},{"step":"change note RBNvo1WzZ4oRRq0W9-hknpT7T8If536DEMBg9hyq_4o","result":{"status":"done","result":{"noted":true}}}]}', NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ', 'Rr0yBo5hjsnZ2hWoKEIyVnfy5cBeT-JAhbHtTFx-z7k', 'cnv_S-ZK15A-l_m5tzTdJWsmUQ', '4a3Cj-455CP-OMKn-ib2Cy-SlLHaFQNAcKKBPpYlETU', 'v_Arfdx_J5heEO5FCTzGC9DQ', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_e9Q1tpwSjaf6b9oMqZ9hog', 'XPkhWV2xP5DkP8oTNexUyjaL8mjjemYFK-x53h03bGU', 'cnv_e9Q1tpwSjaf6b9oMqZ9hog', 'U2RqWRaCAiaV5AisLjfihIKWHj8xe5HI8GzQgEdnD_4', 'v_SS_iC6a0FduiaC_Jp3G8QQ', NULL, '{"version":"0.2","body":{"conversation_id":"cnv_e9Q1tpwSjaf6b9oMqZ9hog","status":"working","responder":"agent"}}');
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798700395858, 'oCJ8N8RZSOypESR7K8N49j25Ya1LwjlgeLu_-UmZpyw', NULL, 'ses02_2UCmtqgnYrBR_SOyTd13fQ', '', 'https://shop.example/poppy/v0.2/mcp', NULL);
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798700395885, 'uBDkDvk11N0x3mjZNo5PMcTKS7gWOEWSTlZlzYMdtqo', NULL, 'ses02_2UCmtqgnYrBR_SOyTd13fQ', '', NULL, 'Nf_DYAoGOMK1ivltHvVl4yar8z4nIp2315EHg_8_P9A');
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798700395893, '9yon3GUjHjHJTJeBdnOy-myxnXUrpagppeW91PPNckg', 'grt_crSsFcIu1VNkBTGbw0BHLA', 'ses02_2UCmtqgnYrBR_SOyTd13fQ', 'orders:read', NULL, 'Nf_DYAoGOMK1ivltHvVl4yar8z4nIp2315EHg_8_P9A');
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798700396310, 'p5Y5zbAZQY-yZpuUVYWpk268dlMPxZbIwIn6ewk2X_E', NULL, 'ses02_yiGo9rEYKY6VnNVpcDVzJA', '', NULL, 'vdl-83MNIX3HRQcuzuJhoaEvngf1mj7w2GOdGI8uEMg');
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798783195893, 'https://agent.example/poppy/agent/session-tokens.json', 'usr_BbvU1evoRQNlwwUY3AQ5Cg', 'ses02_2UCmtqgnYrBR_SOyTd13fQ', 'ses02_2UCmtqgnYrBR_SOyTd13fQ', NULL, 'alice', 'grt_crSsFcIu1VNkBTGbw0BHLA');
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798783195912, 'https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', ' sid_hmK16Si_Ve9TNfcDUfEARw', 'ses_ALQAp2vB3YhjfIJxR6-N9w', NULL, 'alice', NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798783196108, 'https://agent.example/poppy/agent/client.json', 'usr_2CxUL2LYUpdNRxk4_j2ljw', ' sid_sFvFbztgLMO1qLX8iiDs3g', 'ses_vmwiVwZE8EDSMP4SLGvDgg', 'agt_B_hlXCRcNmruPMgzStw1-w', 'alice', NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798783196133, 'https://agent.example/poppy/agent/client.json', 'usr_8GPbbJqMjv8LckBE2_57FA', ' sid_dbfxNw5nWJqnSFQE_hkAiw', 'ses_RT60L8HLE2bxZfwKKsHwxw', NULL, NULL, NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798783196264, 'https://agent.example/poppy/agent/client.json', 'usr_rVbkAa_Pr2VPVgfn3rlmPQ', ' sid_1q5_Tjo6C8HIg_sZyfuAzg', 'ses_wnsvU2kc7b8qxIkUz5lBxA', NULL, 'alice', NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798783196310, 'https://agent.example/poppy/agent/session-tokens.json', 'usr_dvSf6A65kS-KI5bfZEbIRA', 'ses02_yiGo9rEYKY6VnNVpcDVzJA', 'ses02_yiGo9rEYKY6VnNVpcDVzJA', NULL, NULL, NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798783196326, 'https://agent.example/poppy/agent/client.json', 'usr_wfAIziDm5-avnIzTkAuEmg', ' sid_4e7Lz3MmCirwQGVW-r_C-A', 'ses_lTgPRN50fWTZQkTBKeMX4w', NULL, NULL, NULL);
ALTER TABLE ONLY papaver.papaver_access_tokens
    ADD CONSTRAINT papaver_access_tokens_key PRIMARY KEY (company, hash);
ALTER TABLE ONLY papaver.papaver_agent_agent_ids
    ADD CONSTRAINT papaver_agent_agent_ids_key PRIMARY KEY (agent, user_id, name);
ALTER TABLE ONLY papaver.papaver_agent_approvals
    ADD CONSTRAINT papaver_agent_approvals_key PRIMARY KEY (agent, id);
ALTER TABLE ONLY papaver.papaver_agent_conversations
    ADD CONSTRAINT papaver_agent_conversations_key PRIMARY KEY (agent, user_id, id);
ALTER TABLE ONLY papaver.papaver_agent_domains
    ADD CONSTRAINT papaver_agent_domains_key PRIMARY KEY (agent, app_user, domain);
ALTER TABLE ONLY papaver.papaver_agent_grants
    ADD CONSTRAINT papaver_agent_grants_key PRIMARY KEY (agent, id);
ALTER TABLE ONLY papaver.papaver_agent_instructions
    ADD CONSTRAINT papaver_agent_instructions_key PRIMARY KEY (agent, id);
ALTER TABLE ONLY papaver.papaver_agent_keys
    ADD CONSTRAINT papaver_agent_keys_key PRIMARY KEY (agent, generation);
ALTER TABLE ONLY papaver.papaver_agent_links
    ADD CONSTRAINT papaver_agent_links_key PRIMARY KEY (agent, app_user, company);
ALTER TABLE ONLY papaver.papaver_agent_sessions
    ADD CONSTRAINT papaver_agent_sessions_key PRIMARY KEY (agent, user_id, declaration);
ALTER TABLE ONLY papaver.papaver_agent_sign_ins
    ADD CONSTRAINT papaver_agent_sign_ins_key PRIMARY KEY (agent, id);
ALTER TABLE ONLY papaver.papaver_blocks
    ADD CONSTRAINT papaver_blocks_key PRIMARY KEY (company, key);
ALTER TABLE ONLY papaver.papaver_browsers
    ADD CONSTRAINT papaver_browsers_key PRIMARY KEY (company, hash);
ALTER TABLE ONLY papaver.papaver_codes
    ADD CONSTRAINT papaver_codes_key PRIMARY KEY (company, hash);
ALTER TABLE ONLY papaver.papaver_companies
    ADD CONSTRAINT papaver_companies_key PRIMARY KEY (company);
ALTER TABLE ONLY papaver.papaver_conversations
    ADD CONSTRAINT papaver_conversations_key PRIMARY KEY (company, id);
ALTER TABLE ONLY papaver.papaver_counters
    ADD CONSTRAINT papaver_counters_key PRIMARY KEY (company, key);
ALTER TABLE ONLY papaver.papaver_events
    ADD CONSTRAINT papaver_events_key PRIMARY KEY (company, conversation_id, seq);
ALTER TABLE ONLY papaver.papaver_feedback
    ADD CONSTRAINT papaver_feedback_key PRIMARY KEY (company, id);
ALTER TABLE ONLY papaver.papaver_grants
    ADD CONSTRAINT papaver_grants_key PRIMARY KEY (company, id);
ALTER TABLE ONLY papaver.papaver_migrations
    ADD CONSTRAINT papaver_migrations_pkey PRIMARY KEY (number);
ALTER TABLE ONLY papaver.papaver_operations
    ADD CONSTRAINT papaver_operations_key PRIMARY KEY (company, id);
ALTER TABLE ONLY papaver.papaver_provider_tokens
    ADD CONSTRAINT papaver_provider_tokens_key PRIMARY KEY (company, account);
ALTER TABLE ONLY papaver.papaver_refresh_tokens
    ADD CONSTRAINT papaver_refresh_tokens_key PRIMARY KEY (company, hash);
ALTER TABLE ONLY papaver.papaver_replays
    ADD CONSTRAINT papaver_replays_key PRIMARY KEY (company, key);
ALTER TABLE ONLY papaver.papaver_requests
    ADD CONSTRAINT papaver_requests_key PRIMARY KEY (company, key);
ALTER TABLE ONLY papaver.papaver_session_tokens
    ADD CONSTRAINT papaver_session_tokens_key PRIMARY KEY (company, hash);
ALTER TABLE ONLY papaver.papaver_sessions
    ADD CONSTRAINT papaver_sessions_key PRIMARY KEY (company, client_id, user_id, sid);
CREATE INDEX papaver_access_tokens_by_company_expires_at ON papaver.papaver_access_tokens USING btree (company, expires_at);
CREATE INDEX papaver_agent_approvals_by_agent_forget_at ON papaver.papaver_agent_approvals USING btree (agent, forget_at);
CREATE INDEX papaver_agent_approvals_by_agent_user_id ON papaver.papaver_agent_approvals USING btree (agent, user_id);
CREATE INDEX papaver_agent_conversations_by_agent_forget_at ON papaver.papaver_agent_conversations USING btree (agent, forget_at);
CREATE INDEX papaver_agent_grants_by_agent_retry_at ON papaver.papaver_agent_grants USING btree (agent, retry_at);
CREATE INDEX papaver_agent_grants_by_agent_user_id ON papaver.papaver_agent_grants USING btree (agent, user_id);
CREATE INDEX papaver_agent_instructions_by_agent_user_id ON papaver.papaver_agent_instructions USING btree (agent, user_id);
CREATE INDEX papaver_agent_links_by_agent_user_id ON papaver.papaver_agent_links USING btree (agent, user_id);
CREATE INDEX papaver_agent_sign_ins_by_agent_app_user_expires_at ON papaver.papaver_agent_sign_ins USING btree (agent, app_user, expires_at);
CREATE INDEX papaver_agent_sign_ins_by_agent_expires_at ON papaver.papaver_agent_sign_ins USING btree (agent, expires_at);
CREATE INDEX papaver_browsers_by_company_expires_at ON papaver.papaver_browsers USING btree (company, expires_at);
CREATE INDEX papaver_codes_by_company_account ON papaver.papaver_codes USING btree (company, account);
CREATE INDEX papaver_codes_by_company_expires_at ON papaver.papaver_codes USING btree (company, expires_at);
CREATE UNIQUE INDEX papaver_codes_by_user_code ON papaver.papaver_codes USING btree (company, user_code);
CREATE INDEX papaver_conversations_by_company_due_at ON papaver.papaver_conversations USING btree (company, due_at);
CREATE INDEX papaver_conversations_by_company_expires_at ON papaver.papaver_conversations USING btree (company, expires_at);
CREATE INDEX papaver_conversations_by_company_waiting_since ON papaver.papaver_conversations USING btree (company, waiting_since);
CREATE INDEX papaver_counters_by_company_expires_at ON papaver.papaver_counters USING btree (company, expires_at);
CREATE INDEX papaver_events_by_company_created_at ON papaver.papaver_events USING btree (company, created_at);
CREATE INDEX papaver_feedback_by_company_created_at ON papaver.papaver_feedback USING btree (company, created_at);
CREATE INDEX papaver_grants_by_company_account_expires_at ON papaver.papaver_grants USING btree (company, account, expires_at);
CREATE INDEX papaver_grants_by_company_client_id_expires_at ON papaver.papaver_grants USING btree (company, client_id, expires_at);
CREATE INDEX papaver_grants_by_company_expires_at ON papaver.papaver_grants USING btree (company, expires_at);
CREATE INDEX papaver_operations_by_company_client_id_user_id ON papaver.papaver_operations USING btree (company, client_id, user_id);
CREATE INDEX papaver_operations_by_company_forget_at ON papaver.papaver_operations USING btree (company, forget_at);
CREATE INDEX papaver_operations_by_company_lease_until ON papaver.papaver_operations USING btree (company, lease_until);
CREATE UNIQUE INDEX papaver_operations_by_request_key ON papaver.papaver_operations USING btree (company, request_key);
CREATE INDEX papaver_refresh_tokens_by_company_expires_at ON papaver.papaver_refresh_tokens USING btree (company, expires_at);
CREATE INDEX papaver_replays_by_company_expires_at ON papaver.papaver_replays USING btree (company, expires_at);
CREATE INDEX papaver_requests_by_company_family_id ON papaver.papaver_requests USING btree (company, family_id);
CREATE INDEX papaver_session_tokens_by_company_expires_at ON papaver.papaver_session_tokens USING btree (company, expires_at);
CREATE INDEX papaver_sessions_by_company_expires_at ON papaver.papaver_sessions USING btree (company, expires_at);
CREATE UNIQUE INDEX papaver_sessions_by_id ON papaver.papaver_sessions USING btree (company, id);
