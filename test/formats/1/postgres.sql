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
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798293103476, 'YuZ1TZ1JGIABOhfxWkz-1XSAQVh1VX0lbVt_KW3oe1o', 'grt_u65uGgrbTxbjH2pqJ1s0DQ', 'orders:read orders:write', NULL, 'wx2xFDzd-K_T2Wd9kU7fFrvsogxsO2z1b_ysQOR5IsQ');
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798293106238, 'eWXi9zXdjeT2kDVwxwfqdRYguE3lCq-cuYH8WSy8ja8', 'grt_bj8N-Xjs1NpEPMhc7cngoA', 'orders:read', 'https://shop.example/poppy/mcp', NULL);
INSERT INTO papaver.papaver_agent_agent_ids VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'travel', 'agt_o16l1UQ6nbNtd-soYH7H7A');
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_WVlS3FTqPV6J6g5fPAK_ZA', 'qr-gbmaTIplvaItc.tPcqWjVA_MUCFQPbHf_Oe3rvmgrFN6ecENVWryfNFpqaN1WFg6Hiypnoyg40r4nMAvIZFjfbJ3MAx479m1jbhTS71YWcMkxYrqmRNijjvIBnYgmawPsJjYb0AqpwIulk1oEC9v-fssdNHLx4a24T0BQ4h1j1-c5etAjsroFTwLL_GF0jJftkdw3F49ZuKHg93nnefdZRBP62ThsFl-0EAhegPeU2gHxM3d8qaAiHO6VW8caM-MJMytnB2ws9AYQwzxOOfvKTs29D6qFHMqzdbdJ75_8vwYcGqbDoCTmc-hqOTt78AxJ-CAt3ZjKCMD_C6qUQAZ-85d1C6C-HEcRLKpUmAYOZlyxlGXvEOobbml3Do_0FUy8eJGiCYyqxZiORQsTL_UeNOLbLaOC37wvKyESbHnQTHELRDYoDH2E4JDLOVtrMuq8OLi-Mn95WXJRpISivQA4vX1cvicxcnCqd0DFXotY-10SQohRRqBNI4RwNl_bTKRAa132o_MFeWPEPYjQN11EQ6tV9lpbnK3CxGovkMirohwpHwz-adgJfLYleO-EEM83UPIompYrciBgmeliFTM51vB5NolCrr4bR4V85brz4OGx_q2-dZRBqeCfcURA-dVDhlRepeSfEOnoTIcyRjAibJcDIPMQkQn1WiwIRQ6sRAEQ0psDu38Un7RwRAVrQSa6Y7XT4LJws3okaNBL7j7KRXTe14Ori-gnTKgMPok0b7hpQqgZWqIkQteQNmTbNm3TAq-Q0_r_XA_mY_jPIdIjg6D_e1hGW6zQbjoIaSPgNZ9gvfkeeQjr-y531f93NXDbLBOViZBXTntfEYa1Egd5GByJMPnauC5B_oYgQF2cnAG3xjroSrg76sKuOeOhcuWc99rFMA3wqoIQ5mNuhuHAiaVzh5T0Ag74x05IBQg.0822374907', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', NULL, 0, 'pay_pending', 'pending', 1798289503867, NULL, 1800881503867);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_3SPEl_MNdZnPNwSPgkcoXQ', 'U5_ir4-gAwXl0e-6.0GBoA-JMhZJ5TPYFZT9GZTDuqXmvMsJCE1upnh0e2cbhjW3uT1njWHvZ0JjYo6H_FsidGGlFPHE7Y65oQABygXIFgSk-smIkf_NTSiINOKNANIEkK0d81LtqZkMw9bbfpad_YnyIidSHQqJXZU8kox5xXcLWBESF5i6K6S-mxpNL8_iJDc3i6supmydObQOvvqftox0ITBIh9reSunHQt-cWBx_bKxMEtYUuXWar9q9wTgxDoyKQX2OKAGsCFEaYbQvyRDwT03618HRLBMxrEz2XP_xbSNweNuI88kMO9vc-aJC5CjIbt1HJkY6XMzIIaYLl8NE3rOieqI4tkao7pAg6QbRZXkVRgdYxS-w-RNL57NUG5TF7CB_bSMLcJPnIjN4pyjpzwvbYKZgeo0Dg2ETTUC2JFqJLfqcB05LgZL2p3_VVBzUuAvwYpKjnhLMKpr7P0yYjZwAwO9luGUS-kYrsnL0ZJINngHS-oxfdYgKTjF7EsYasnUhle3SEjbo05LobhtwfA9bn7K77TgDdO7Q4eZKnXPBmu1BC3TA5_bLBaB_TQANVmyUIoOA3jyquy7LBrehDyRqGixqlGchHc1zye14BxPxtT0dqMlyDYZUdGwFiFtZ7c4MXpAXni9u0Mu8m6POuhMhcz29NOT4NR2M_4D4705b2ZLsETsJ-MSsN8Q8QKPRV8CPR1L8C_H4Cz7jATUg8tguqYm0PjmLrTS0_gnZ5160odv_T_ar4AmzglyPKHqO4lBSYUaly6I1zcClCvE4vfZeUEMLTGgv9UaNd5qqKlkv8uX1j849w0kGdT3d-X_DjdtEBQjSW5zpkIbiBTg5wKqDiF5mOBndjQOjSWqJ9Gmje4-0aoYqLt9fw2gQtcAcPEbfr2xrKDVKevvTNoe7YJmLdR256lHBbp6VT3Ajc3TaKQ54S3aHik2TKaL-OB1w8hxs8M3l7PzWyZoYZslVNHigz6X5CSuIGgazHLpeeBp1sP9v-_EgqAadfFQa2ODUs6NylzUpK_sHuTnXOxjeTG_eVKcR0JkDGp2vf-HcOi7IsGDGF1hUGGPrycP55rfAvygnhRL6n0kS4gu8e6lbOlyMf8NEE655J33jEq2A6qzOIG2NyCeN2ZUiAAPr_Xv1VPiAFOMJHkhLHEnxpsREZaYiVIrQNaR65IKaJYcoCZb6aegenm2pU.0822374907', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'lease_iqe2mZ90a9OD35xqM74RJg', 0, 'pay_settled', 'settled', 1798289503886, 1798289503955, 1861361503992);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_XrHJyuZP6gYxNIX_P8IpoA', 'kiBslOeA3-7bgnAO.Plgg4El-aYQt-bnRLikTOvN5m6Z0jtUktOSgfL0sPvj5txZu5YQd3iAGrsAiiwB4k6Uyrx6fntJadd43l62Sa3xHIInk7NDmJ9LRDUjBbK4BHciU_iMKRbz8bNHBdemC1-Et8hP711YZoUuws4DTAGXs37WGq6dj4fRUH1JEqNxG6Uj6AGziQCOJmEA0ZHJGKZxF3fbuLqMnxnTz1SntsTBIe1OWfGDXg22hO946BTIqggKFhgWs0a_JRnvp7bSVP65y5Ok0Yc9es7KcSZrM__mhbXkNrphtLGr6IbrODXXIfo1FQcGldaA8DFix960mfaDY2A_wERa5uXOTVeUxwTBV_il8woAJGX59bnYUjf8m85i5TMFkij3E6qCMnPO-NKBD2k77oBm8AWCzjlYK2MI_HXuNjeWX5uZvEXeDg8LBuXilcYjv46vhiYJZzIyFQQR7iUWCH6XXBDzYVyIfeVtBU5j__bPARS0baLaCky6QiW-NWtFsXDjpIXeD3j5ZrYza6-TOqW2lrsf15yKszsgSADQbwD3elU81ADzN6_3j0QAcXZThUBpU0Z7HsUWWbBiYNqe5bI7k4ySetzbglLsi96IzWwYfr0ayKftLEzRBwBWlOARqel72y9jqEL-PB0qjk3B0goSXn55j9aqet2yZgyMCBnmMw7CCoZZrxUmEy6bJha-TrV8qCDZxTuQaB2v3wnOqnP4Rfqp4CiO8P3ei5PfMzInqCqeH6mbDi_kSssw49j2x91Yx7y3smq7i0UxLR9VK9KH_D422o8sahG11jp19mxiwokiXrBiLcTKdg5DEuwNPS7nupOb70TKALG5rHD01TTgsxTlVhz4ilN3nLkJsybvr7vznSB1WYPmo8g4kw7uSuPiwRymVNQVt0Hh_n1IQetAIExj9IanSEBS2GeAofDQ-ia1IBKPSPHmh2EsSGfyTB02Ns7x4yEEjkPo6PgImN1VAq20KkzqVEdwrsVdPVkOEx-8t5CNwJ4ODwbX-KygLi-cNmfQXPw_sbyyK7qK4d-mnPGN1FLQs1GZQtiKAxpCzoLZrXaURoA.0822374907', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', NULL, 0, 'pay_rejected', 'settled', 1798289504021, 1798289504033, 1861361504033);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_6_Z8mXjYpPapIQUSBNPpaA', 'qZ0Bip_s1Qov7I3J.XDqg9fHML5lKmBbEH9r6kNDbEWIRsLDQ17zLj9WR5XehVnba8q8OLPbWNCwoahfadXU5QM9Qo5KUsIXc9O9QP2e3ry5-l35ohvd38Yx3IttBpuczdvih0GuVVzYuD4PCeZRnTUomJ0PrecXgAjTNH6PdJEH7FxUyG741wVQ887946FzwaYJSO7UmvcV9rFF2nmFApNkPfVEGwZ-SHw1cPHJmH14FZo-cyJ0VLovQ5hZM2CYN6Tjk6g__g3zY3GcCGH-CQK49BpFp9QkCW_GxSqs0c6cgbCDvEJ7eYQPaQ0GpryAt25ap0ZAr7CuDSC4OQjHBN092mI7GwdeY8m1kX-AkdU7n84269FKc9ZMdZzpqDFOqr_brz8UoT3w69pQoqdk2HPbLNJzWFzkQPcXcypfCw0FO0lDAFB4bxDXoQQPccmAp9FRJKRCZqCOG4RUPWaSu-r_AVeru3PQk5ZUKROr3KvnMIDqWn0FA5fjDCtEOJpW9pyhs1zejIk6_dr-7OrOic752Uohk3tRdtDZBh-BbtPf1F3iYA0FZFzDE0G1IocTQk-FBd1wY_2brNDlSPc74gZ7pQPHs8vsOCkEDIOplRy95rbPRfTaDFBj5AHh0lb4SkAP6FzlVF0qr3AHiixaWcRoMquzku8eiri5MaDb6yE7UfsAmw2tSxOX5oYt3umgudOG6FYmZWX_25P-pP9qfcv0-i0BrNEgd0aL07g9PSyyEt3CXRZfynyyOb_srBlBW-raUktw_mzaX7C47IonwTBA1aZsCbUvGC3H1ankLTdYgX5V3D7gO_WgNSCkUZFqXmfs7IrLvvuyQd77aK-T-u_Ne73IXECUuDIDsgtZ3cA0_-2OOKYh3xTJnywfK1fcNWzY5iEocfc-cHZLTbz1Dy-PPuINdg19R7GN5bqLJQowq7yCtbXVz4G-79ubsNyH6OSAPQ6ykgfB7ITnlg60_g84Dp2TPuquQCjZvCaDCIFQfed72UEU4gQfIGfcos8aNyBmje1bYyRiXxgBpqnL-uQdT4NfjPYs1KXbmyRQgisuSw7PZfS-KZ2oBq9GA7xA4q9OuN4gEr7qy-xcUZ_5TuyvVL7rAd8egfw.0822374907', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'lease_Fz4qzSV19VJPgaU2uB_7jw', 0, 'pay_unknown', 'sent', 1798289503936, 1798289504215, NULL);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_LwSwUOempew6k8URCBJ-6A', 'ERkVmdyvZ_OcgKBz.pjn_muC67D2Y-CKi5HKyO_sNUQpxDOcTVFPCjJ2q-oocpTBbhU6vh4iI8JdQ2kLP65XpVPmvExFIjd3SA6WfVGHNQxiXcw7JfLFulc1KApwzySpGG_Ff_sp_chTHJa9BcIFOWtkmW0-MtIMmK7IoqT9A4wgcRNjxBPM3GFLTHojQM1l3XFfBiecpAU7TIo12RC4z_68oRlCqslgi-NpZYmb3PLrTbd6Btv1MSXviDm4qkyYulHDg9SAfFqeKTRhjSkazgkSLaJYnUS7pLxIT5pdPrazON9DrGfqvbuStOrqKhZUB_pWN-D-rwSGyQ72L3bTBP0VbnJaQN9MktDiH4pr9hLaQVHQApZl3HnrDX2b1x2uQjLOac9rWm7gJeksBkaPC70jY46utTSRxX_fUS0eUfyIT1mpfmNUYrj0wHsh5cBHc508YA4qFQePpdF1mCcd8pIxiJxoGy-mfFaUHYs6mbA7T0uAi7qMVXskI-tOgRh3wDTfZy33MXP0lqrMo000E_B5Hv3VHJUheXlUZKN0PEU7W9PvXxzqI_w-aoLgMQJ3Rg_wNd3aPIC7m1nOsRmeYDRah_j-lwz4XCAFPUqOHBYjurU2DlTmNWCMSMmBrUopiXSzJqpVGte-48MVlOVhcwQRmzRcVC8EUoo4NGTEfyREX__AvGEiJCsRItG0-MaxzWLjLLhcYoEW4SC0DAZQrnIQ8xmDx5UnzTfo7vYEX3KO_eQs-QrbZcIDMJIcrNeED7qSJNoJ7F7mW3hMvlSsIKS1ulU1Z7fbqiUCHC4YsHU8pSuad3YlG53JyugZ7yCysByPou_z5ep_Ec4lj4T78qdRsK5akBoTNWzL0S6vhtvnDguLEVeQ5aLIHP2jTMCwnNVZJZ6ISaVuyHydNfp3biYbEePshU5c58qh9TjT0OK8shRRxKenJjWi1INu7HGfIc6CB2jiYIBWKRCEbIve28pTEPoevovVKLnu6nogztIxmCM-mJZVefGMRqDTTO_eXVf6hcaLcjEOH2Yg65BGyC70RvbI79sEY7kBGrvc4pEF9GbeFptY899fb7K_JjvWm_JcpUMfaorNa28uYR0a3hImzW_16po-upMzfClK17JuGMVwjaZgnHVXjxiIK1Rlftev9416iOULLWPFEZHtCh2LbYAXbmrBgbS2MCfA4aaAnwrcscoeJauYpBYjC2JtTGADA25VBouTCpFQR8aY7Fr7e15-_7OBrFn2jXZhXyuAdJk2fvTv5j7KW9AAcp0Spk-Lue2rcpZoUuxUHPGaOQhzQhYFHgrlJ8ymfvT8.0822374907', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'lease_d7ah0MEm3CbcEsbVZ4Fa3Q', 0, 'pay_standing', 'settled', 1798289504069, 1798289504085, 1861361504135);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_MM48Y35StewtVVmi573nJw', 'vdLlwXZDRPsfH3WA.kmMUjkE1bNz14LK32o67qvPtaD3MsEIifudz2COlOzLOwCzebEy114DFFuzp5gUCO66e5IYI5DZBpuWCiLi3UmV-AwN9clliJuWsIyflnPjJvd8ZpyraCz-R0SWNjl0zdAbSMo7IPe-1t5x8Xx5yirH8HE8ylLX97IkrQuIkl9FLr7UOmo16d_4HtAsGCTrxrnkvvrBK7r0jGLzXHGzEOyALmAwcCayaNoyFO1sUoHlm7SIqadOquSBZnvQbxThzT3sIc1edVjgYoDEIYjs30dP3Sqty791ROLy3pUSpu-spljL8HHRBHcfh14LWS6-dlmADVdSFXwllosHJp9fP9zCvyWUNiwr2H6B0hFvQyKMu34XKKQJpvS8qmls07dvuvlYkb88711x1OA8T-8k9EYqbzoQrMVogYlrUnludAk3_4CCtLkcRyfctmSFDB9QnHhQsY9v8yBrELtXtVAb9Gx7YDVtTIuxwIcupGlFXtedNDG18wD2yo1kUGf3LwuY5ly313TPeBUaHD1KMPWsg_ewoxwz0pap0y0cd2bsJSeg5USKCgWqDt7ejXVBLWPGou0gBqQTmpDGR_ohren5_vHz7srBsWWUtRiclfo_b1Ki3sBzahSkW1GKf-HFLSZxrip3mnyp1MWk_wU6pATSGn_QZzX1so3YoWUt8NCYpH9rFxwjvb4MdqDFFXVFCbsDfZXTtUvKmmPI21BUjSAgRJatJoyoSHMPPLlwWXXiaUNtgqsUZFOZU6Pwvlmef-gGSxIaS5a9GnFclD48UP_LiSN8AQHsAKLSthMiW31nK_cENPFxB8vEKN17JdZMAKJY9GrB4xCpZ8ZpD5eAhfu1vOWQEr6cn49QF4TohYUj6-A8pn69gqiDN1AEjvLKVZJYMNSR_IBoVH8XMXUkBanjGr5U7xvXkPg5l9aDeJ24PSZojV3Dkm8rpl-3nuDP0sltGK6pVA3hQ6fIEo0mFS1V9sBtIVpRq2xuPV3KuRDGYmz8gTghhNI7GGuLbTC6n4J-uIEIZlfbEsFc8nfBJ8E78pZqTc6dIkHRb-k8rXwMoLpdahZrHLPypt2YgUZmtV2kiyf1knjLEHrSo71Yuyw.0822374907', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'lease_0X8XCfC84b4pWSwwK52F5w', 0, 'pay_unheard', 'sent', 1798289503911, 1798289504148, NULL);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_heyVn_D6dKtw445CEVbaeS', 'AQHsI6bzNfv7EodU.Hse9C6qIRg8jMvRtSS_QhdGukryC7pK__uCtWwvOg4aYac9Nzj0-E-StlYHDrSd_7ELLMw9VXBBTz0TqzdY2sd_Bu-voMgQ2WJc7_xxDLg6qmplPuomx9SPLuj8KJFpuzr-6DIjQSyM77HhTDD16_3gUTAftu4mJNGAHWdzzs8iBjPDrZ0g8e2Q1hCK-hrvZxsMt7kGiAz0-DiS34b74dMCbUpqxD2IhJF_rzkJhg7fZZq6zx_D7s-IMiFkBdkJZjVfR-cTwYAQ5QQm49Df3e2WDbUPMjZuiSPPW2CV88IHMp08Fbi25yrvY-8yKwtKjZJyn_vArSsiLV_p7qAjd6iUeiAkHXTL6cC9ESeBP7ihBTGWS08CkH6STRGF3uNugqKpjHL34pZ3vGBfP4YIJ9trkKwb2rPJwnxbKxwepcHlLa0r--7HOBa5JgWB-x9G33rA5MCazC9hT2i4Emplhnh47JBDw5pNZVTRn7Tvc17VFuXSbNypMP2u_j-AsFIGhVgFHvh39ydJJn0QVARUFbUoI1E4--nV7ADktSNssHnI77aIFeqJ84vUG_TzKJC4d2Alpn_ylU8rTb5Cb_CUY3okpQ_5fNzevUSL5umTtU2b39ogdTrAtpNV0cf10Rz0NtYOJiLb79yXt7ASOGHlFthuYpcsDPwoj90Dl--l3wUFWeQppVk_p6aiLodKQhYP1Fe47NQ23GABVEZKpq2iToW0KmR1FUGhoER8fCCNHWAvQaedf5a8pwW8ls2toqUJC9YpxBMgxr69OoKwpSg1cVq7x8SgAhbkrqMdANem7N54HpqBdcovATpxua9g53Y4fRMbMl9sSHPfXU1HZUtRL5xTeuca994ZP9ZnsGSBLgMpSV2ireALkUK9vVhHvR0ctzRMTGHHuwS05kQ.0822374907', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', NULL, 0, 'conversation:op_Zj-hDAjwznMiSqHuByStew', 'pending', 1798289506007, NULL, 1800881506007);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'request p5N7ZLjKpY8Dchu2us9ceMsjX-vg5wsbhM2ZVBRhoI4', '2mZhQ9DSZHgkzp7p.21lpUCJE5LucPYGiu9XWtxf4Z5qFc__3hols3DnEmYRUfKiE2Z62YVTbA1A_pL1QFeauLNut5fZ6tXfNw6SuNU6YrVEIvQSdJTOCJlLoRh8eswPG707j36annYVfgrnXD92rWO52qA.0822374907', 0, 1829825504273);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'cnv_LDP75TZclEDljDWeuwYH2w', '2WExanr_omdsWzcO.k7BRIeElA9HBtG4GAS4PktDGzWa5gE6OUcqfXeD3GU2b_QFiJgp3UGdaBArRDHDFnOP2-WZzBeI1m7M67smSC0zV4rAGcDMyOVbLZ3Xps3wJx4D4lEoPA4x5ER0PV6U4E_xQVH4f5PLcnTd4nBaq0XsHeE3SAJi5ziQdzjlYj-Fju7b-7hdSEnO2qwX7jr145j1KHzaR04kMd8K6V4Hw4Ez9HKF9LuKzAMY7jrnqeeufPn0NIoglTCKY7h2WYRA-m74dpQJQ85qxfXXkd457kSSA5OCfXeDzafekpunmm4yPSN7GgKjywIsuyWNWTm5hRsQh26eX21FED01okgYWtg.0822374907', 1, 1829825505763);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'request Il0F9refjEkPh4hdQkd6l3ndFm3Jn-R0DUHCFmCMLlE', 'uWzsBd0vnr8RWvTk.zy5AaJ8VeSNnemdf1eENANeeIFbiGFRyaVSPoZREA8eHjT0yKh1mpaVTdNZjtfBJmXSA_qVhvkVWCxd8-F39g0bi3Aqm5h8xHO-raHugNLxRAYbZpjF0HX8L_Ek6vNNJYIHGiYgAbA.0822374907', 0, 1829825505775);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'cnv_LnidnTtYOdM3IzklLXsFpA', 'yUvjDQomMG2WDqXN.zcgJMwj6-dTovA1PQekfuVg8KJ8i-INygi-38GoTj8cZo00jIV5FsQLl-6_-70tEkZkhE8XUhOpi47FY77RCxYwbqXVm8-pEP2wrs72ozU8kfISPmjP6sNFb9SZQ-ZKJY2aa7BNju1GTuWl-sVaIY912jqnhS2rtF2S_SGdijtMEBfA_QkR-Uvh0CjNC0hp8qiO73qLOer9l8IU88a5l29T5XhdXXS1tXI5KbRmWc3ga9QojLv8I0AT5OcenZkd8oLBrXTnaj0-0J2vjDIJpNeyQcKgC3PJgqVDQvQG8L2arfixzSwAUYTUgM0hIgMmmzwKekwpA2I4pqzQ7-0Q2PXwYv8sgZc29tVCcFXUOb0gX7x8aBg.0822374907', 1, 1829825506031);
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'ada', 'shop.example', 'usr_Y9RT2mI-S2pTHbLuW3A-uA');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'cleo', 'shop.example', 'usr_Vp9cMIuSUSj6Z7APQzfPQA');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'bob', 'shop.example', 'usr_PG_uR6iSUvDRkZ92k88yEw');
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_TNQzHLIT_k7xqPN1Ozl_Og', 'kA37oc9SV7ka8dfi.uiFrRpkRgOzUqAPf9FA02XZ8hPqT3owI6CxqaN0WeoKe4y_jid_3TFvkKUGNocXaCImVl3BMd52uEx1NPr-yQSBPRIt7xKoHOUsLp_jjRepq24tj0Hx77_zmvPwdOnJc73h9mwzSNyLk8AT_r3qfCy5IG0A2LsW1bJjKiOwUJVXlkpqC80_D88C8HBQYEX1yTWrFCq_BpMGCMCW1OJTYSwVvLRToA7xP7QRcD_Ty5oHEYrmFEFP8V17PB9avtGEibp3jVSTXBt82-wQH9ymcTbjGzYZQQ9JCWKZ4hvh9YLiUSPP5C8E-bvCQtPo1miv02XK82E3soAA9aMv8-xWm9_C-xy6Poh5u3dEqWJfDX9Zn3eBW6cnDpO1D6HO-3C4L27zjoildkAMBHkUo1hBSTPKdAiT2ELxUOYSaeuRxzn685ZVA7iqWGSUYTaKL6_DydB0wGSJLxI5Wy8egniN2yio9beDVn6EOMr50h38tr4RY2ux2J1zFzNyUPvjgcvOy66bljRZIF9iwKBngFc6huOgbnvjtya3yh56BoeXMJGYxf55xpbQsm_3g6DM-BHOjkluvWOQ6hl85W2lxRj52CLoSbIb-Mp75ztvOYriHkmGwHyTSZD6BYVxuk-FbuY7ecHIqnvHWrJg5znZ1dAuIEE7wXYL49a2oXIFxfbuzhmV4Q3kDavKRqkvTuRl0WNjDdMxqyVinGaJ4WF-YZbO2Y19SzpSnPTOmU8RN3UxvYMg9OG6KM28vXzt8Y0Owg71MZPXt23pafb5F2w.0822374907', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_uC4LHbK8UB-PaEyOA7Lvzw', 'uT-oJ0HrwP1hY-pp.CpROTCq2eeu9hG8kwbpD7rts2xm3bhBDHIdDQCa4bkuSvEQNeaVrx20MFY0swCUqJyGTfWeABxP8mCk-BUtkAMQkH1OcgKWi2hiqXCRe33e1ZOd-b3gbA0TbNuLUZCRqHeUjNXrs525bKfIObvbrwspHjJ_gT3Wvpb0WSMntgevgC6LJJSC2MsXnsmOFgC_2gW0ZwmEqFNc-KTEyDyKinRPmTJsxSXa2lTTCVeX4AU05Mb0hq0_9q7VmFTC7vaqLTEw4DIQwbhZuuMHX270zT8SxPIMbcxBHXSk4EJ3PzyGh5RbdZlrb5ifbE2St3xeaMdwnvYHARFxI3ZHuQPCilOUD0ganld_H75YBZ5V0JLkkcVsq_IN9rBzgSBvrMIE7iKi-_y8RcYL2pFIzg1KoMYj1PYEJcuOaoT75Bq_n8EZPuyG-8S83PhaZUv_fPq96-w1Q3Um3kDL0d33c2tXXK1TM_qHid5hKVypopsNurKFJv0_HAmwUkTpfmqWmMcECuNQ1h3NTi_AzYdvdIAxm_r_W2lwYlf9pi-0Y9JWp8lTKxSMWnThjrEEGEVs5S3IaXRbjPMFnUiKY9S8aIoqn2rYghri3SE5NPJ5e_IOchiT-CkWf3jMzn-n9gEgOV2fimXV5TkGXym6fdFHqfet4KPbtnX6vb20yEFhAKkYmOk6t9kqmeR8BEfu-xYe-Pg1MGUiZXFY741Iq_LIEyIkBUqW8c5FqcCQXLl6-ip5nokJyCsXb4NdotyoKk-hoJRSbG-wiH-n8umqMtMJ_VZdodVmtx_zB8o2X6Rc5HwxT3WkVd5I1dj2neYwO.0822374907', 'usr_Vp9cMIuSUSj6Z7APQzfPQA', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_instructions VALUES ('https://agent.example/poppy/agent/client.json', 'ins_inW1tggfIPUIYIRcslTCHQ', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'pay_standing', '1n_piLAI5yCaoDbX.7knHGGolspDkRHyvM9YOJMFP9UTS5RFaF4joTxLZWyU6l7JGFXDIwfKVMawFiS_bTSohR97bauV-U075gl-kbEuzzSeSPmqSiCnozlRkQndGFs4PbC3_Onm7lKK1mhIWwJILN1JZiX_ZGW-0eIovXecX9ZsSAQt49k7BbYBMP1VzfMvt3SEilBkCpyVfzRjMObm1ah0dy7zmUw-MAuK1tfeWUwOyXlZ3HOlbaNuxV0BPZqUtij7A0NilfCvtlDtiXukbCcYNpZv-7TxTVr8kEaIHIwGqFaDk-jUHXMrxZvVgipxEHVRcliPbnMgzdZT_oX-Z833eHuD6VkuHdb0j--orWfCdYgzf0H7zan0muOh5C2gBTJbQ7rmojpGh1LsTEWe4F2lCMJFPpMY.0822374907', 1, 1798289504038);
INSERT INTO papaver.papaver_agent_keys VALUES ('https://agent.example/poppy/agent/client.json', 1, '{"kty":"EC","x":"-7bvQlfHoJ6j_2MSz9JjmEx4t7jsv01VJILR1dK9D_w","y":"Ttr0jqLmPAW09mvHow2bCxIjrXkAN9ky0whfJB3TYv0","crv":"P-256","kid":"5sFs0kWO9phZiJXXcTKf3ZQzNNRHbwGVRJsl4oJ3i5k","alg":"ES256","use":"sig"}', 'W4G4PdZseDpui_H9.ssEBiNiAEuJOHlwbRzWMs9GiHTNTwXkpJlxAS92VOFAcdwcwUiJVjGui0xzKnnyKwfKuUk5S6yGA9ya_mpYReUNhoqmURVBuMfIjMcZ2ciAJ5O4O8QSrboyqnYgE42Yj054u8Ufc-sCl7kMRKb1G9IUF3yuBTSSWzJcByIrByZfdY31zlxq_s18Nw0S4ZMPqm8hLT53_AwAB_dlcHRocQpEynUbz60C3NBzh1kKbaHRNR8zRFaMMJxW45YOX4Ztc.0822374907', 0);
INSERT INTO papaver.papaver_agent_keys VALUES ('https://agent.example/poppy/agent/client.json', 2, '{"kty":"EC","x":"Lw38D01j9-a4fAWSAgu0Y-kMoWIKDrFcuU7byQVUzig","y":"HG4AwIkcK6w-Seurr3z_xCUmenNOG0r8LJqK5j01UuQ","crv":"P-256","kid":"NuB8gdV1SuEyUeOfZ-OqHb4it91eYzinNrhLX7ZU7aA","alg":"ES256","use":"sig"}', 'FPnEgszljS65M7k4.kgQNbRi9HEuz56w-S_cDqKjIXBWtKQNVLNjUspuJlzsGKQ463tsTyEo6WbhZZttx6h8zEDiWDhJQQzQiXZZH6t5XLGmP4HBxULSjE8YB_pa2rqWrhT_wUVBTjFq6eCCTo1A00FMEmjQDZsDKpYAxb1tWo4E1o17VMfUz_JB1ERJIA5YjRPy_NFXLqWePPe-qcIeZhJBHC96Ztxs5N9mq1bZCcXCzjwGhZfkVxRP12AmqjLfErtMEc2kQ3YvZVFlM.0822374907', 1798290106370);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'cleo', 'https://shop.example', 'usr_Vp9cMIuSUSj6Z7APQzfPQA', 'grt_uC4LHbK8UB-PaEyOA7Lvzw', NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'bob', 'https://shop.example', 'usr_PG_uR6iSUvDRkZ92k88yEw', NULL, NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'ada', 'https://shop.example', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'grt_TNQzHLIT_k7xqPN1Ozl_Og', NULL);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_WNOXDtca3WllUatEzU3sHw', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Vp9cMIuSUSj6Z7APQzfPQA', '0.2 "operations";v="1" ', 'sid_O6Tf7G_Cl_VBBD1-5cGoGA', 'kWTDeMDspK4_MQSB.xa-FjHXXlTHYBXyzAxxo3PobWvCKLM7z10OEj2mUTG9qFC7htilXNrcOVWsNeJJtlEXdw4nEytKT8_ADlt23BQPmm30Nxf6rs-llJh69SpKIlg2l-G09agq0A2adfrYt1yI5N5eeKY98LPqL6O1EBo8JlZbgoQsKazo4HIdixh60qTHWU1jYujmW9ea69UCaXDe_7t53HV-hykAfa7dFLqTfUCfEy5lFEL8hOLgcTbKazOVXpFFxzklJDomvCAeahA7Y-QUYUpCMEu-sZKudjsQe4uT7nF5aOKHM092mXvsYboHFFgZ7YqM2-5-vhrFIU1lgj1IofSLG291QjGXpaOarg5Xi_qDTFcnpCKrJKEjCFUpqeEN_2DQmeYSOMnyE6icUnaKsXaaplpul-02AdRyN8k5-MWCeCFG8XWc3X7eBFtJjrriBIU3GB-mizCQ8w6vlhnaauxtrKrAuTchCvWcPYl9WnAtzdEjNGvMDm9XK6_Y4Svz2RWQaKUXEpmzDfXtU6NRPY0YAET06GRuTcfl2DeJeFa8Ntxo.0822374907', NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" agt_o16l1UQ6nbNtd-soYH7H7A', 'sid_q8KBYin806OTvL1JjS2qFg', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_PG_uR6iSUvDRkZ92k88yEw', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_O53z6Qdatn2TMA_SJ_jBQA', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_euAdntbpfkyWHDiRjNfc1_lJr4uE2OlCgescMfdsEDE', 'nIHC04pG5kUQkOnd.QTs2RHwPmaArfkEGSg2Ux-uD-jwLajDHfEFt78iTPxddDevXyLGCx7LHBTinj4_LzoyEKKPxB_81qetrxhZpffONmWG60Vfr6zitoelXbnB0jfakw___Kl3JUjalm5rbeqF32AUvGQ8RGA-WN75AJAxtqcW1dh3-HdxXD-xz9kpVjps.0822374907', 'ada', 'ended', 0, 1798375903517);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_0n9j5zFQPssWgHRFymNoiv64qIycdaYTklttSIfnWf0', 'wf3ULYJjM5bxJV7R.oYlk8diGMpvCgZx_6gTlgAzIT_DXworxMAP5EZ68GbXrjOKx035xmtxbfhU_KB7Iqc35TdbKS1ZjHrSrUn9-8OTqIvFHiW1L9EVX9e2QLEktnUMz2B_1ymUmv2n4MijSJHxuY6Y-snCd7c_cJir5hfLEaA.0822374907', 'cleo', 'ended', 0, 1798375903799);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_fP8wpdbWzUveBbqejLSu6w', 'PIm0UzClG-Tnv2Hs.Bf7lT3SAhId3u_SEqxLqmB876f-doRNzBBqIbXyjzUD4PwOFW3kerqOMgxavZTNOn6JyvAy8dDg1la0zQyLZasBpqcbJ7zIxI2h6MV6LwFMdW_xnpqQ92hUstrHuQ6nv7oFlSLLsMYJCndNC7EsnWxZce60T60iOEvwtnsMGD8XwEMxDHJpMoP9JGdcOD2C3FOmZDm211firKJHxyB_5_5SvgDdAFOEKJ7a9UH6qTvQTobTaFN0KlWNn81_RTkiXygNMg6MCzF7byHZv_gEETXESs23Xy4TFc1B63ezY8QdfP9rDKUUi0K8DPGGTD19D8oj8_mOUM_uSSuIYqmBQHg6GCWJk_C5Oq2UdA-mWxFjrRzo6EjqIBhcmnRVkAmH-xo6jwZU-G2y0gl6LI4GhyVrnlwmONOmhwOnkCjfxUztJ1AaPGesDL_FUJudIpJphUCF1oMx-v9chsJ4s-mMYisFgkb0fMK8nWFGQlStZomZCDDlPPeP3NqArFyLevBBNplC9zhnAyOYB21g1lN2n6nHWKende_3ls5TIdPG3Okdv8piLjKTwfM1KVkCbZ0t2kg59GTHoJGj5GfZc92kL4b3Sw1yYncnbOY74qdJI3RdlsLHyE5YftaU4I8hGIUPgJ39J42_K415zRTKDPj6XRWVnk4dlt1IHTVLUjJAS-qgowAAnrj5Atvg-ZwgVU_ENe_cdyyXWyiMDtlh4haSXGH90B4x4-dGNkeUgGT6Hg9a5bFqLxfa6X3M9q7pTFF-RY-U6Y7MEH_Sp_0GcXJM-4Y2QUwzhgp681QapBsfw7c7p3xoCmlNCsGfZyjLNXZUYZhw0NCZYXd-re2fdmwwcdDWUbfvfquKGHL3GTGgci8xiEQB5jlZwCYp4vctnbWaCfcc0400oo-Ty2J54RhVsmJVFA4B2H60T9UqVMZKWmiXMgPl0EHVosnG2UdGHs4wU3Rp2Bub53HPdribB75_Lx0H-gtHx3jh9_jNfgS8GBDoDXvo3MZ5jQR_3W3EXE44kK9G6i0h1.0822374907', 'bob', 'pending', 1798289511128, 1798290106128);
INSERT INTO papaver.papaver_blocks VALUES ('https://shop.example', 1798289506362, 'i7ZjStUyF14ccGBj_Wm0Ur9RkX9hFQsU2mUAwBjPjfQ', 'spam.example', 'Sends spam.');
INSERT INTO papaver.papaver_browsers VALUES ('https://shop.example', 1798375906281, 'XPV_jeQxyucDnO4zBMu3ty1GqUbGe8WZFm1Meijzb2o', 'joined', '{"pass":{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/client.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses_XpafnNNmYmYuxZITFGLb-Q","userId":"usr_PG_uR6iSUvDRkZ92k88yEw"},"scopes":[]},"version":"1.0","extensions":[["operations","3"],["links","1"],["disclosures","1"]]},"sid":"sid_O53z6Qdatn2TMA_SJ_jBQA","wasSignedIn":false}');
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798290103420, 'request:nVDCLI3Z7Pp0GGfo1iIAS0f_BCCiN_ZdqyCa_h7aqUI', NULL, 'denied', 'https://agent.example/poppy/agent/client.json', NULL, '{"query":"response_type=code&client_id=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fclient.json&redirect_uri=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fcallback&state=state_FuYH-SOSylwa6a64MMJuSz5HaPJPVCNM8XOghcq-res&scope=orders%3Aread+orders%3Awrite&dpop_jkt=wx2xFDzd-K_T2Wd9kU7fFrvsogxsO2z1b_ysQOR5IsQ&code_challenge=IzbhPUcYZLP9c-MD9M1rEi6WMB7wY-xs6bhT5L84Nck&code_challenge_method=S256"}', NULL, 1, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798289563454, '6GuQMasDfmCVG-5pdv3Y0wReufraniyNilisYeyRT3Y', 'grt_u65uGgrbTxbjH2pqJ1s0DQ', 'approved', 'https://agent.example/poppy/agent/client.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/client.json","clientName":"Agent","account":"alice","scopes":["orders:read","orders:write"],"jkt":"wx2xFDzd-K_T2Wd9kU7fFrvsogxsO2z1b_ysQOR5IsQ","redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"IzbhPUcYZLP9c-MD9M1rEi6WMB7wY-xs6bhT5L84Nck"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798289563707, '0utREa8NGM3lQp_PSoweQPpxTGYljdNZmYJ_VeaUnIg', 'grt_rc2B6suelTGWSKaogDtpdw', 'approved', 'https://agent.example/poppy/agent/session-tokens.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/session-tokens.json","clientName":"Agent","account":"alice","scopes":["orders:read"],"redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"gUJcc0-yeB2KVe7eCNNX_LjotC3NAsrk5PYQDlcqfSQ"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798290106126, 'device:6q9rceybMT3NLbDo5DWxbmZNUAfNoWU-mIUuBwfAzxI', NULL, 'pending', 'https://agent.example/poppy/agent/client.json', NULL, '{"scopes":["orders:read","orders:write"]}', 'user:8uGYGgjD4eH5U-clIUSzwHNOy-d3Op54kRWJA5naFb4', 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798289566203, 'JyBVh5G06lSftt5G_4wGAZ3zv3CU7J8B1tKiUk4Zwvk', 'grt_bj8N-Xjs1NpEPMhc7cngoA', 'approved', 'app.WyJhcHBfbzV3VXpKaUg3cmRhVkw2TDRKeXVpUSIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.uYLhDT3b3Zn0HDA7On_MbgU3PcRCiV6_HLB6gz-3itU', 'alice', '{"clientId":"app.WyJhcHBfbzV3VXpKaUg3cmRhVkw2TDRKeXVpUSIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.uYLhDT3b3Zn0HDA7On_MbgU3PcRCiV6_HLB6gz-3itU","clientName":"App","account":"alice","scopes":["orders:read"],"resources":["https://shop.example/poppy/mcp"],"redirectUri":"https://client.example/","codeChallenge":"mLYDB4Xc1qYnAMJj6DSjLQNQXHxYcPZ_ItuJLnhRY24"}', NULL, 0, 0);
INSERT INTO papaver.papaver_companies VALUES ('https://shop.example', 'https://shop.example', NULL, 2592000000);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1800881504632, 'https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'alice', 'cnv_LDP75TZclEDljDWeuwYH2w', '{"id":"cnv_LDP75TZclEDljDWeuwYH2w","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_Y9RT2mI-S2pTHbLuW3A-uA","members":[{"id":"cnv_LDP75TZclEDljDWeuwYH2w","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{"locale":"de-CH"},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_wzj1BIcsi1ejIJFhvY4-kw', NULL, NULL);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1800881505949, 'https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', 'alice', 'cnv_LnidnTtYOdM3IzklLXsFpA', '{"id":"cnv_LnidnTtYOdM3IzklLXsFpA","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_Y9RT2mI-S2pTHbLuW3A-uA","members":[{"id":"cnv_LnidnTtYOdM3IzklLXsFpA","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_BV4FYa5bPIhLm_D075PpXg', NULL, NULL);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289563291, '["unverifiedRequests","fetch","unknown"]', 3);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289563606, '["requestsPerClient","https://agent.example/poppy/agent/session-tokens.json"]', 6);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289563629, '["requestsPerUser","https://agent.example/poppy/agent/session-tokens.json","usr_Vp9cMIuSUSj6Z7APQzfPQA"]', 5);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289566111, '["newSessions","account","alice"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289563412, '["newSignIns","unknown"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289566145, '["unverifiedRequests","registration","unknown"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289566212, '["unverifiedRequests","keyless","unknown"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289566279, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_PG_uR6iSUvDRkZ92k88yEw"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289563340, '["newSessions","unknown"]', 3);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289563419, '["unverifiedRequests","page","unknown"]', 11);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289563331, '["requestsPerClient","https://agent.example/poppy/agent/client.json"]', 26);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289563331, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_Y9RT2mI-S2pTHbLuW3A-uA"]', 22);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289566341, '["unverifiedRequests","feedback","unknown"]', 1);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_LDP75TZclEDljDWeuwYH2w', 1, 'message', '{"type":"message","message":{"id":"first","role":"user","author":{"type":"agent"},"text":"Grüße 🌺\u0000","context":{"locale":"de-CH"}}}', 1798289504312);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_LDP75TZclEDljDWeuwYH2w', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798289504312);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_LDP75TZclEDljDWeuwYH2w', 3, 'message', '{"type":"message","message":{"id":"msg_rdbvVJ85_9zWvCVtMGRVIg","role":"company","author":{"type":"agent"},"as_of_request":"first","text":"de-CH: Grüße 🌺\u0000","extensions":{}}}', 1798289504448);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_LDP75TZclEDljDWeuwYH2w', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798289504632);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_LnidnTtYOdM3IzklLXsFpA', 1, 'message', '{"type":"message","message":{"id":"req_VdnkLI65Nx0HGvCgSlb_mw","role":"user","author":{"type":"agent"},"text":"Pay."}}', 1798289505821);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_LnidnTtYOdM3IzklLXsFpA', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798289505821);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_LnidnTtYOdM3IzklLXsFpA', 3, 'message', '{"type":"message","message":{"id":"msg_CoU3-_SbFRrfT_d_9VHwmg","role":"company","author":{"type":"agent"},"as_of_request":"req_VdnkLI65Nx0HGvCgSlb_mw","text":"Pay 9.\n\nI will do this once it is approved.","extensions":{"operations":{"operation":{"operation_id":"op_Zj-hDAjwznMiSqHuByStew","revision":"rev_6y9HsVSLFqYk4hWCglHYkw","summary":"Pay 9.","terms":{"amount":9},"expires_at":"2026-12-26T13:06:45.903Z"}}}}}', 1798289505915);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_LnidnTtYOdM3IzklLXsFpA', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798289505949);
INSERT INTO papaver.papaver_feedback VALUES ('https://shop.example', 1798289506348, 'fbk_N34kPypjWtHx6SRax0IsZA', 'https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', NULL, '{"task":"Gift wrap","description":"Wrap an order."}');
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806065503476, 'grt_u65uGgrbTxbjH2pqJ1s0DQ', 'https://agent.example/poppy/agent/client.json', 'Agent', 'alice', NULL, 'orders:read orders:write', NULL, 'wx2xFDzd-K_T2Wd9kU7fFrvsogxsO2z1b_ysQOR5IsQ', 0, 1798289503476, 0, 0, 'n_BpmWoEXD0HyjA8gF5wbiFg', 1798289503476, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806065503766, 'grt_rc2B6suelTGWSKaogDtpdw', 'https://agent.example/poppy/agent/session-tokens.json', 'Agent', 'alice', 'usr_Vp9cMIuSUSj6Z7APQzfPQA', 'orders:read', NULL, NULL, 0, 1798289503766, 0, 0, 'n_9Kj917y8TA3ZoXq9RyS1gw', 1798289503766, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806065506238, 'grt_bj8N-Xjs1NpEPMhc7cngoA', 'app.WyJhcHBfbzV3VXpKaUg3cmRhVkw2TDRKeXVpUSIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.uYLhDT3b3Zn0HDA7On_MbgU3PcRCiV6_HLB6gz-3itU', 'App', 'alice', NULL, 'orders:read', '["https://shop.example/poppy/mcp"]', NULL, 0, 1798289506238, 0, 0, 'n_P-fSyl1YnRER9nKVlzEcLQ', 1798289506238, NULL);
INSERT INTO papaver.papaver_migrations VALUES (1);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290403855, 'op_FalWBSjIeUUdYrGRZCF8IQ', 'https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', NULL, 'alice', 'openapi', 'pay_pending', 'rev_rDL5vwYgIc95HfYPG1xEig', '{"input":{"amount":1},"summary":"Pay 1.","terms":{"amount":1},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798376803855);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290403882, 'op_cjziiSUPqBOziAfnrGvFFg', 'https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', NULL, 'alice', 'openapi', 'pay_settled', 'rev_vkAFnP4QagkgM_eZkuWrfw', '{"input":{"amount":2},"summary":"Pay 2.","terms":{"amount":2},"basis":{"price":1}}', 'settled', '{"operation_id":"op_cjziiSUPqBOziAfnrGvFFg","revision":"rev_vkAFnP4QagkgM_eZkuWrfw","approver":"user","approved_at":1798289503,"reference":"apr_3SPEl_MNdZnPNwSPgkcoXQ"}', NULL, NULL, NULL, 1798289503985, NULL, '{"kind":"done","result":{"account":"alice","paid":2}}', 1800882403882);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290404018, 'op_v04gLmxKX9jN6C0DlYO7yA', 'https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', NULL, 'alice', 'openapi', 'pay_rejected', 'rev_KlVqpu_j4nC66R-i0_8SzA', '{"input":{"amount":5},"summary":"Pay 5.","terms":{"amount":5},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798376804018);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290404066, 'op_BoZ_97RRNO1kZaS3jdwz7Q', 'https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', NULL, 'alice', 'openapi', 'pay_standing', 'rev_4XcLUlmKsZA9op4f4buv4Q', '{"input":{"amount":6},"summary":"Pay 6.","terms":{"amount":6},"basis":{"price":1}}', 'settled', '{"operation_id":"op_BoZ_97RRNO1kZaS3jdwz7Q","revision":"rev_4XcLUlmKsZA9op4f4buv4Q","approver":"agent","approved_at":1798289504,"reference":"apr_LwSwUOempew6k8URCBJ-6A"}', NULL, NULL, NULL, 1798289504122, NULL, '{"kind":"done","result":{"account":"alice","paid":6}}', 1800882404066);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290403904, 'op_1SfPYEUK37j0nGuSnttJQg', 'https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', NULL, 'alice', 'openapi', 'pay_unheard', 'rev_gSyP4U_M9jscBQB989kvyA', '{"input":{"amount":3},"summary":"Pay 3.","terms":{"amount":3},"basis":{"price":1}}', 'settled', '{"operation_id":"op_1SfPYEUK37j0nGuSnttJQg","revision":"rev_gSyP4U_M9jscBQB989kvyA","approver":"user","approved_at":1798289504,"reference":"apr_MM48Y35StewtVVmi573nJw"}', NULL, NULL, NULL, 1798289504187, NULL, '{"kind":"done","result":{"account":"alice","paid":3}}', 1800882403904);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290405903, 'op_Zj-hDAjwznMiSqHuByStew', 'https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', NULL, 'alice', 'conversation cnv_LnidnTtYOdM3IzklLXsFpA', 'pay_pending', 'rev_6y9HsVSLFqYk4hWCglHYkw', '{"input":{"amount":9},"summary":"Pay 9.","terms":{"amount":9},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798376805903);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290403931, 'op_HodP2lQV_uNHiwkTweKyWg', 'https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', NULL, 'alice', 'openapi', 'pay_unknown', 'rev_0VQY-7oQTXGwCdaYZQJ02g', '{"input":{"amount":4},"summary":"Pay 4.","terms":{"amount":4},"basis":{"price":1}}', 'unknown', '{"operation_id":"op_HodP2lQV_uNHiwkTweKyWg","revision":"rev_0VQY-7oQTXGwCdaYZQJ02g","approver":"user","approved_at":1798289504,"reference":"apr_6_Z8mXjYpPapIQUSBNPpaA"}', NULL, NULL, NULL, 1798289504256, 1798289566413, NULL, NULL);
INSERT INTO papaver.papaver_provider_tokens VALUES ('https://shop.example', 'alice', 'v_9MWpSCj34pmZ_1Cvn8QA4Q', 'SU9RuQfOw-Lso0r7.CLF8BK3gzsqhE3t2QOAsVozYp5tEFGrChvpSntAl_seupLsKvF_LvoUdFwwUuigxo-rIk-igcniALk8428c6HnGrlmUXqUoTbZeyrMtZAh5ylqe22yoBR4k4rforXRTSnfOZztN_VdUWtPK36VVeA7SN9WiE.1788063252', 0, 1798291003434);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806066000000, 'QQFvdWnUScfsdU_99P3Y2HV_v5E6rl6hyAAbpBm26cs', 'grt_u65uGgrbTxbjH2pqJ1s0DQ', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806066000000, 'ydSAN3XiJdqjlbW5ouPkdOWbmd-KM9PIPS__mfEchI0', 'grt_rc2B6suelTGWSKaogDtpdw', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806066000000, 'qmFJMraYYtdRHXQmD_LV2KfqrGdn_GhY95GMxBlSN78', 'grt_bj8N-Xjs1NpEPMhc7cngoA', 0);
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'eTsD3lX1LUeGApSJoy2CMKudft3_cbEWmhvXOENR4tA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'lzVJ7-LULNWgpmJAYu0of2kGIQ-vmFJM51HPpefiIbA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'ACYDsDrGJkYCaCbWz6XMi0KY4SH5UV5dNNLTFnEHsgw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'tejWWrl7qhLSVILO8aotnv0jz5Nro-VjKMoBlHHSuYc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'RHd0JWElYTcUxfXsf1zA3tVkEj71Iing00YCXUgxzhk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, '5QunOVNbzyd9jOnnC3R3SC6GM17-_k9pgm7Zt6Q351k');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'fEu9x2Jsb6hOWrTQFYKbsi0okDlBQpASjWBPdgAswpc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, '2zew1dSfZ_PRRZ9ywOWk2WyG3JzjW5N3nu4vCtY7Xps');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'MiiFZhJIKNfQ5OBHAx7ntcxD3nzJoZB8-eERoUZdNNc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'OgZL4s4v93AdORo_aLHRIZHvFh_1GuU3t_LUhnCEKRE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'Dyy44qQbHFSCWtIg40xGN2UQIAb6RnKn85-hRTgMd64');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, '0e03shdSPK91oddEsUT4yp3V0E7GlAvBSY6Sg-imBb0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, '1DgQyTCfKpQAYXX51Uooo5hY8Un4G9K43DL4HF_gNvQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'YjY7UUqjLKMLgS7lrXvd7X2xrMo8EcmdGQHdSRpx78g');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'c0ISGJh_vq3Bzv_8MTo3FRMxq5Rg2BOUKeZJq8mHQHo');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'PtxTtAtvpvulBuhoYLA--As5iKT5ZlmaT5V75saaqWY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'zqY9ypl-vWBAZq-5O9Kt9c2gbDe_dX9L332A_PXZHkU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'aIWKhb2afw8TjidgFv-SQpOOuvC-B0ON6XGuLMVtYrs');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'xwvGU9OiyWL8UIGx6ppxZ0XzBeD4QH5TLLK2U0iNBYQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'ZtM_g1_tV4ytphB1anPErQiFmxhe4htbPT6blKMUgkg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'AjlRJBXCNG99cL-VDw2w9diBseOOWRpAvvPEciLFV6I');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'BzDQ7MPWk9wV5GLAmApZcxQ5oULaNaqj90LBBdWiStE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'iUKoLhjvQ7jEryGwT0Fn5XvGs57-zlTtzrEbbtu0zc8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'Zcn_9CL_urT27KNvMHOHVo6Wbu4iqiD2Szf_bDLMOVU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'MB7BxFxAuFRiVL7XFKAOkzPuaZ6_8EcEbfzuzliJtbM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289593000, 'J3GbQJ9MmufJwA9FW2waYhQAmQPnrMwzya0k0TOcGQQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, '-8LEi-jFSrn92AzNA8e8b-uWyK2fZnN4F5KEGF0XjKM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, 'Or2d3kmgM88S1XnnOMLKM6zNhgPR1ctzfIRV5gMos5o');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, '027GxhbgVXjkVDW8lqmk-1PoD3r-9dH8ZR5y6vVux48');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, 'nK5BhteQu5VVOnmMKokHlZEBZmwirr6KNr-JFUM-WY4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, 'EIzeiWBTAXf7oyy5UH2QbyjyeLO_O6HZQoKk9Nnorx8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, '29WRg7UB_sovPRvhaEaGaefIC6Lw3j_mYmkpSm4dH_4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, '2xJP5A62dTliYpWR3XhXW6B4QWRnR3t3fhjraUCkZPU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, 'oOWyHMAyf-b2ZsDEhRnA5Yr5nD0OnxROKYH1Ez8Z0BE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, 'hXYB7R2hDFSSlYK9O9qMm5MGmSkG20c83YTQ6AO1Wis');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, '5jfP8caUsCY5oLDJZIf97iNiiLlyJ9ThS2U-qNIuYMs');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, 'DOE8tzTtp8-3uWrqnON_ti10ry0kV7yCOitRyQ1h8N4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, 'PiP4MrUlm73Kat00lG3Rv1BpbOXZWkJc5V4b291BfZE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, '_hyCKnmYCoZNcrEJ0Ev0cep0c-ad2gSbSv9roxucbds');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289594000, 'yjIlzXeAuH9MAKfW8YOQpx_uxf2mYv986CHTZ45DwdU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289595000, 'jbZrCl4aZH16mStpXcYwLm-oUJPCWWiYOpPIQZWi1jw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289595000, 'GpSK7k4xdeAOGR3TF3Gm2RHRv8CUJj65wWPgSw_K6ZA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289595000, 'RxVDJmpBlSTdd2V_v6N8YPUAPatGCSU3o_x2gDFRFPE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289595000, 'Nh-y9PR0VZSTwDGhcn2fnM-V7Bk3vFk4tP8t_VBthaI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289595000, 'VdlIEfeHQhj0-0uOe4AqeYhFZALXID9_D4UkI50eRfk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289595000, 'C4kteB9TbH-V1DXf87AheCd1gAnTZpODDyk-lDs0yXc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289596000, 'vrRVS6WQBK0JUFpzGCR-wcONfsqRQKebRN1NpL-4gfA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289596000, 'lKb1PBXMPGbVKM5gwTyxws-qultqQPBDLyTgzYvQeH0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289596000, 'XueO9ktql-u6s1eo90VYngKt_6FFqh4uPfzW2aEnpgU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289596000, 'qEpv2-IG50RK2JK_3ZlZpCknIcE8sFYaPf_4QfLMabA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289596000, 'xPe3wdzniovboYIZm2LOnNJ91UgATqRvxIpDVSlYWRE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289596000, '5aI0v3kBcCoaUdUjYSqwmcD4oZy2Vt0jqYsFKq9-pKw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289596000, '63g-t7uFKY4KINSmOd1OSa3WJb5oOle1993c8z48zto');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289596000, 'ENMSuoR16SFf3akHGm-3wk2WauZxOh11tGvkuSeoWQ8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289596000, 'WSCV6OKn_ZrOGZfpoW7dF1VNdYHZ5-oI88UOX30eTf8');
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_LDP75TZclEDljDWeuwYH2w', 'YJtCseENlaPd76o76U5LAHJW8TQ6hyCOCNQI1Dh5khg', 'cnv_LDP75TZclEDljDWeuwYH2w', 'zGH_T-zxr-cYCCZH5y6lD3qqDhIWzPZcLMO3DRSnxZA', 'v_67OFfR_yDKq1qTxWpjLc7A', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_LnidnTtYOdM3IzklLXsFpA', '9KeZ3LsOd3YycrTTTa9i7wTTmTppS9Dow01nXTtj9Vk', 'cnv_LnidnTtYOdM3IzklLXsFpA', '_5VBtR0rTftlFpMFT4M6evrgEz75UtQWBUFxZYl-3Lc', 'v_RrfmTZhIoOHG4QTDDqEldw', NULL, NULL);
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798293103638, 'jQwEBlEGlFOXbtOviqQLnCYB-QgC-UQOSohEmKj4O5E', NULL, 'ses02_PUsRV072nR_ARRJ3bV_G9w', '', 'https://shop.example/poppy/v0.2/mcp', NULL);
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798293103744, 'ecZP1MUmgTVmQrnWCzI5CDi1gpczqZ4Hqv8Np-sXED4', NULL, 'ses02_PUsRV072nR_ARRJ3bV_G9w', '', NULL, 'kFPXwcz8Z0Wo-Jaor78iIZiKkDTeMPuWq2_D13h2ZRU');
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798293103769, 'K4kR0wD5zFJ63In9qTNmp_gv-Aj_YSTrBLitPsNAF5A', 'grt_rc2B6suelTGWSKaogDtpdw', 'ses02_PUsRV072nR_ARRJ3bV_G9w', 'orders:read', NULL, 'kFPXwcz8Z0Wo-Jaor78iIZiKkDTeMPuWq2_D13h2ZRU');
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798375903769, 'https://agent.example/poppy/agent/session-tokens.json', 'usr_Vp9cMIuSUSj6Z7APQzfPQA', 'ses02_PUsRV072nR_ARRJ3bV_G9w', 'ses02_PUsRV072nR_ARRJ3bV_G9w', NULL, 'alice', 'grt_rc2B6suelTGWSKaogDtpdw');
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798375903854, 'https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', ' sid_WNOXDtca3WllUatEzU3sHw', 'ses_r4xZ_F7uQSZ03J5sZqtpfg', NULL, 'alice', NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798375906103, 'https://agent.example/poppy/agent/client.json', 'usr_Y9RT2mI-S2pTHbLuW3A-uA', ' sid_q8KBYin806OTvL1JjS2qFg', 'ses_Qi1XaI5VRj-BZbqOG_FZPg', 'agt_o16l1UQ6nbNtd-soYH7H7A', 'alice', NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798375906281, 'https://agent.example/poppy/agent/client.json', 'usr_PG_uR6iSUvDRkZ92k88yEw', ' sid_O53z6Qdatn2TMA_SJ_jBQA', 'ses_XpafnNNmYmYuxZITFGLb-Q', NULL, NULL, NULL);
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
