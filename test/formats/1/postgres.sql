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
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798696733309, 'd4O5neipglNADE6f7Zip2R7uzR4ofVpGZN-OE6Gf86s', 'grt_zym_nbVKFBMkBTgVS04COQ', 'orders:read orders:write', NULL, 'hpkYp2-RVtm4ztUYx9qkOCPmCkCCSFrdc7pEGyoRHOw');
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798696734081, '1qShpX7WLZGhMKEsgMmBNi0UBw3SBI-QlVdE503A-eY', 'grt_FS0NZ4QyZb8E2iHEEEEWEw', 'orders:read', 'https://shop.example/poppy/mcp', NULL);
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798696734087, 'A-0EDm20MUcdo9ubbSClvt3Q4tL12jq2fWNUpIhUaow', 'grt_FS0NZ4QyZb8E2iHEEEEWEw', 'orders:read', 'https://shop.example/poppy/mcp', NULL);
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798696734188, 'tEr1qstQsnugUKYSuPLhJWlSkhtDD-G12-6BaXM0Csk', 'grt_n_9xoTNuirQHd2ef01sURQ', 'orders:read orders:write', NULL, '77aZxt2ue2SHwF9nu3_aOI25MdB-97NZym9rm-1FX78');
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798696734233, '6touOFHF9C87wO5kfd3Mmfx3cDN5WMcfwIQVJpMIVvs', 'grt_dUKNKqiY36V4oBTxkRVu3w', 'orders:read orders:write', NULL, 'Mfyx3ykTlC87X9Dwri74UJk9jcnIXKdGQYI5a62l4F0');
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798696734282, 'LO57A7Cmti_2PzskNyGaDrNq1V8f22yLhba8LRtuyk4', 'grt_cBWs28wYgVNh-pImhTI3mA', 'orders:read orders:write', NULL, 'ZAuYJ4Z4WyrD0Hw8lZWScpqXGJ8bHgzEql5Ak3J1lSM');
INSERT INTO papaver.papaver_agent_agent_ids VALUES ('https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'travel', 'agt_aRbNJmFwWr8oZtrOEeKmTA');
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_QSVhmovC9jwIPemen4dwlA', 'poHzQ-asjwnTYDBA.FiSL7Vkwv0XOmuVxQswS6evhw0ngEt-PZKnw95T39EpZFKu1BZa4AJVqfNNx225Ix3LMJXRyrYuwjl3BxoSvcPVvPSBu9iBzSvthzTuxqYLOmyCkIYNJISA83vAJYY8RVVRN1IlnBGb2dSrJcKrcubQAd7VIZOUBcGIofqTYbqHjqzbl0k9ktGHYEujr76firSUOcnh-oqbvn2xy9V0xiP2eIzfZtjKAHcaGQfocE1JBEg0XIAC2M9lr-eGf5UxHhlNa-Z9dKJJcea_yRhYIayiInb76cQ1HRU16qIwT4zjYoEiCpKsGsoAV1xy3PrpGDspeR2BclyPF674X8Etzl0OwBYNg4c61WsP2kJ6ghRw6GLr34ooDF_zkTGGavlMhxsyPH1DRpc94RQJ81mctS9sOafHMIW8st_UR-8p5gtSo-WpZ-zKRh_aegmXsSLH3IMaQG7qLdDZCc1CJuzfxqHYZ2XnNPgXGz0yQG2dFYQBDi6uAMywUQINsZS-OBb3asQnEe58iWYMFWqW9gJ2yL27pUkXTH0uEPkF_HXtmqrCOdlNfvnoj1Z78oEj7lDFWtKGOA3h7ExhldVXij9JzTlDtEZcIkEBsVEpzq3JkSwpum9N2MfTKlx4J6BFdj5RENPdeBfgLAa3nt2c3KVpJuj-U4DvcjYvb1PfY2-FwV1SNZblETbdRrQwtnpdoR_JDt32QPqS2HgUgqgKtkOQz3pWxm0YdeU3kbk_W87jiVL2djTsc_T4LPuJckQc9mQeoP_ZZH9SG6gqL1XyUodcKga0yQIhtcE0_oY0rcCnH63FDriIJ2c1I1xQqk4c5tgOnKb-O6nWn9wCCYTWjT1JBXeCOlnVdcnBSKwxEJw-KWY5PJU2HXcws4HA7mLzxQIvzVu2iUx33pIoggVZ5woH0tfDrkA.0822374907', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', NULL, 0, 'pay_pending', 'pending', 1798693133557, NULL, 1801285133557);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_6cZb6MgpOGdiomXKwlM-EA', 'L1pVLbVgy65-vtAI.m9rEuBUEKQmde42s41qT6HPhi3VIC_k3gcQw9XYFlyJq3huIag0Z_OjHcTubHU4NWHmS__qBnDfLwKRJ0ktOD7m3h_2GcSSNmKf48-hNI4I58DN_AZhrep9WQFwEjO4DlSxyzQxZQEjouWT8G3Uq8JAN6AcojBIhOHuwsdkI7ZIm_5_v4hOjHyuzfRt-2fZRb62o9G5_JWeb5gWF9uNekeATFEl1p2lZMVcLi0OVAHGYWgjCBd9CGMommz6tRPs1UOzvdTvIaDERprx0eCfdk2JtGeWZFM3odQ0HewrP36Kx9AbFsx1x_V_LPBEMeqCHyvr_zky2t5DKm_kkVLmf989k3eFuqNrDlvxqLdU0-RONBWa_RONqRLzBPR234CAXqrU0vbS-r1Dhux7p_hGtX8dGs2P_geaiBWbPkG4H5Gpe4pJbwvK1WjKbSnf8LF_nF_cMM-OeAXqEULUMAagoDzOAmCFr-dHmzYFMHWM4NRqWbx0mSb0c9QD11FM7fDG71ZMgZY4z8Cj3daoVgajaGH5eHfytGCdHBNGHStUxmP_Gw5GOoGICN9WrCw43tHa-dd9wdkpvEi1sNE1rU2Cw0BeXqBDqyPN0dB5wOx6FHVogmco8aUTSIwZeqz3_sr1v-heV2y13xd72kep_LoNQoPXwEcSo2OFRtwBtgkkjgesdmkzFra7eogsJd4ExestxY1BD7Ndl6vpu6Kal0qERVfdkd90rA4d8hWgOuFrz3OPGN6_YJvh3X6z-KwWxJcENYzZq2Kz3uVOY-FANM0vDilj0jeJM_UtW1i6LrZn6kREN4O5e3ZeBCBEbjHN-e_rGVx9TocIlwgHTKaSy0Qnc7NJoRW-BICQQEDCisGNMjpItRQzComrgDR0Ly8bdORhOvnrWOeKRkBXVhHTvIvOZ4zld2SuXjIN17LLZrovSyVKeFE82FGDoEc1UBtXN_HuSnBzMSx2t-NxA2E0RkChGjPjkMVry6wlqCuC5Ay4jN4hP0sRFargCJEcz89cwLoRGBpy5LH7VFn340XwDRDhditXD_5DX2YJXV-4Oyfbw9VuCJ7m06dGKIjSYISSWvo6cuf8OBD2gclRBaZSup5pihhi6S1q3rx_eO4s-8aPoTIcQa_sceASJP6jI8EtEuSxPxlu54FD3jmM7nHyxPL7fIYewHqGeDR6DV239ydin.0822374907', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'lease_qCPoALXSP1DsU56YvlVkOQ', 0, 'pay_settled', 'settled', 1798693133577, 1798693133619, 1861765133646);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_ovYWqRxlt358hq1_nlAxdg', 'MzRE_rembjJFaDPw.py7R_g1_XuFxyb9_wDhJa6-u4MQs55_OjaZ4fzcZSbfAjKKo0U6Og6bucCabdG-AEn62b9lhJOnVUopI75Y1y5Z-9QGg8HC7iF8OwVvRi25WtL7tM24nWME1ZQ1zX6CJGJM6_ELY23Bm6P9Zj2yLKIkyosmDkEAfO9hpPL4OhOHN5TLcpJErNZ50PKT64reH_UkqpUH-tl9P2VgREr3N1pyaXgfmZCbC99-XjThunAegkmRWxXq4Uqok1ZAIJsD2ISFU2E1rXxPG6Oxs49KxiS1nWlCPwdhZmoZZV3shcGBysikZjFfHmaIZAm7Ngq8qpenbx-CPv17Ui6WvvOaetSx3lqKZG0YjDjyRmmAHRtt1ZQss6e1lNCSqyIdwIpGpMsbf62yqPJ-YAQFdIyChJy4LsvfckEx2_q5wCmjyVd5FttfuJxZiXZHpdNICzWqMrSBppYf0eY8FVw26GaioqDyEG_UswHkLK_0ITgcaz9a468F6KHEuTnbaWxxLD_NrA7XFH0o7dJPwmWGgucHGWMrHcaFhWycouIPsL2nHwpzXfbkf5FOb0gAq94szyKAXIluGhVG4jW7RdswjL28BrH-Ly3DZ5An3W-GeZ-MauJgJMPQybk-btMpL5zxVeq6HhNJ5kn-7TzRur3b1wj6sRE19Wkim-vzf9MeElKtF1eWfJ8D9UjvQ3Bup3AnE_UmHUCL7N772U1V40E3N00JwIGNgySojIgaYKxQQYfdt2eRws0YzGqcuvDsJPEEVa57pPuMvDKVnylTHIyiA3ixw-8j-yQKRlXxlQXv20uRtViP--uRg_9QdqFllXUJ6bu0EhEvkcE85S3DK9qkTlnh7dGMMmlrc5xUNR4-GFpFRBlBlGxQbkVchHwEHPugBNLypTuNq3nq3qJUYUxoHU-CW5TTfWLRXFnMqFwuBxxExiGC3bef6oFkml90J6DPn2UEpj7p30-fbjzwsl4naDkAiL_DgP_EBMrBd_XrqzwTLqZvsXRPeGapCE_HzQ_wjfeempD-mOAfwkzadOp1npgCdVXyH5DI2YTw9E9pqX8MJFA.0822374907', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', NULL, 0, 'pay_rejected', 'settled', 1798693133670, 1798693133717, 1861765133717);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_8Nz5JZTC6X0S3hLDKFT5ag', 'LysV9OoG6Q3weamn.vHwkJVII_og-bLEcxJu5yJh5nWLwClWIigV5Nh-XVxTPpG2vGkH_ODJuGpuFV9PjMvN0bMruhBOQAuNNcvn6CN0J54vGobq2wFOt60dn2FCaJe_HmejdqIyvcJcbODCAQ__WIhnf2nUa9K5P8BUHlEeP_fqsm_oa538N94NsldsrWiSkx5mDqr69gxGvBaFbuEuMrLvRZA-lztdTKolpLXNL8oKASNzPwTk70HHAYux-0UStzF909bA8kR27oqhkJClzZyoqL_Ldyq1Sp3-NX1vjQ7YvVztliypN_ZaWrVdYC_lyy8vHPmnFCjhSpFbj_HCEkvQXfmLsSx_-sISQL6wEkbjT5hZoGO8QLgUBaUys26Obg8Xc2HehIGXmakWuQ9yNKfw3AYJ8JBEpqXt0LWGzyRFLVWR_EzTQmibE1piAcSIWf4W2FwEZvSaQSmgAReQqtqW3f91pew9tnqeErUPwHDAocX76NydhvQAliAIhATEHrEmQylujv6MAZsGqX5-ZYQ5BTwOH7wXH1EgniaMQVo-2mr2rgK-a8ZpT9y5_eNmPStOC5lKIsb6BobBgW7pICUpiRlUZu3Zv_S_1HmQkIEP3025uH2T69L8OTGZtsa4L9k8sBOpM_ip7mvRXoKBQmTbpwzG4uFqMoF5Dl6C5ToxFaODjm9tt6r4J9y2uk0aqsjZvTVVMkDg4EK9XrupcyMOiXKKkPqGF5zA_iCTZKNOaFJlQk4I4wZ_qE5QKnpFQiD9OpeakEmMVGL6JPdeoYA59DRUt0i3s181erDyiva8-eGq5Ud41R37cXnKBHgNUerM7POEkTWYY3b25Lz8XZ0jEg3lKL6V_HoDP3L-dy2DI5XqsS754wXV8NLW3B-Tit3BDEliAMSYXDYTL_2wSX8lJcqvw4Jj7lItcd_kCem8pVr95Pb1dmjJiPZnnWs5SWOw6aWaOaURkRDg557-Knm2YxsHaXR609ixjukUrx6JdtOqe1eyoTHrDMoi8bUaVFGXkx-CkJsS08BuzDo-C7d67iS4dPvHDLOS53MEia3f78d9CAGVlsVM1NmpF3PMeV6Ai8QKGj6hKZ_XY3k-6NH-vIb3WwUeocQ.0822374907', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'lease_eRAd03UWB6sjK8e8rNg7Bg', 0, 'pay_unknown', 'sent', 1798693133610, 1798693133817, NULL);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_ws1aA8GL8bxc8nhn2j_3Dg', '_qR7NnKC4rkfXY7y.Et6aMg8ECzouQsbd1Wf3X5fxtoMhuE0r6uX8M-FmZJtDGG2_DB62sMjw5bur1gvIrUS_1AYMZkQfIuhbC9Fk1rg04SbQqd-ZxwyH3YvzGa03pcbxpBf8Iu-uq8YAbe5IddIfqvlOT0n7vLtWEjZwYYbqpToGUiurN6OVWKgtk-ZdFKehUvXE4MH_qc_52RJtW68FbnAX-0br2o5jXPPQXEzm4scm7guDcjtkXaa3V7rpwnIHduqbYaHwRJF8kfgGGUMV5A0_Sw7hi73kW9rRqBCs8kx4tbSF_JhaMYnD7lhQg2EXBsA5fff827MKiOX7vVNjuqrqJwk2vWIltfTptI7afW2vXRt1YC1KAnHmBaA4w53CiCGlHV2m-mkai4vsLOJgePwDR_cFuLU02qAWqCHUcrNpntB4GtmrMaUHTOdhCxs5o31OpWLmYpzrjZyRenoR_MCWugZWtfXltDhVuE67fZgXzNrNmLo1JjInNjFG_fKVYIUguq8rjfG2vNIDLdEF2tGU1MSkd5DDZrL3q6JNRU5pibg3twZgqDa5q8mnmuGwM5_7W4iwkApZD1__0urcYCxm3VHeiWfIgDoJ-_z3EyJYr9TIT0ELEeDVyA8Gpr3ZRUsHDT_J9RHuBJbxaXXapGeFNMPBWVIZXqVnbOu2hUZpeWTAHYcKpBS2hKboCzrQ8K57kU5Xh-XSJaysTFVG1UbVFRPb6OXcGjxajOGxaxq_m-gwSgvCz4GHeMonlRfBGaSsAZ6jtVGdR1r2BzgTdEFcA-R1DCxHCBbCpqWl4qJUkT1opS9RBpZtNDV2vba8-EK0C951rqQ0MBHSslB8yc6op6Rydw5UxTZgtnfsTSTfu3LMeNEHo1hebc6uFBdD0aXsxLi43dg_hymEqg_89jsvapu_g3tpZaHIN_aGmxTQQrCTRYtxWs8PS4VQBQJEmxzDerJPwX7iRld5iREb8AA9Jr-qGWY3k4lzr-EqkSE6vrmrdT86TBBr8GegUYI5GHkPpSc8nV8RKbi_en353j_f64Xz9EZiSoNNNb0J_9ij-PedAj29cmWUxWbOD0O2oZXM3NCv1Nbnm2V5nGq2uqQg7-iAfneU2zANZnyMQOTwE-EQWwmOdy0wDahGBiSZAjVl6Cemm5HcKHInT9JMKGYaT4n0qoEF3UnQupRTA1H8xo1E7He3uXEsttc2TuAGUDWkG2Ol9-P3Itzv2lUXj3rsTSC0K8CIXy2uaq2zaAkHK413Z3zh6VddcbwvKCP33gCCD08GjTeJqds7meuylk41aYEUyeez7EoVjPY.0822374907', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'lease_DbG5a0DreP4BQojOVD2eWw', 0, 'pay_standing', 'settled', 1798693133744, 1798693133753, 1861765133783);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_rR4hH0SKT5EqhNydNeu62A', 'QQd_eQUc_1VClnaa.__RrIGF4LxmfKD5gpjATz51KwvOnx-Mzpmo5KtxMFN69j0Du2Q8NdtX-MOeAmYIUekq-GvLFIcRH7CmxgmZLiSRw_WQ1krelm3bP88TilSzG41sDYtu09p6aSH0sTa0cm3Svz_q8kQAfWnF0quAGHYuEdKMrpZvligTbw68ZE5bLPRhZoWGUyXmBe5aNRv4DDSZK71aiUhb1NiHMdhtiPfUsM-GJWsc62GZvBXdfnSDokOrZZU-F7ouoLMOeOm70jKyC4MVjHQXNGy4EUESKiIfnfQYTt1fYb9QlMLFVD-FrCQtltNj0wfP1oqBSltQlwTfiFT1su5IpxSIx109mCxZ-T8jrMT4u1EMx97mv7hR66juSrOOCjhSjT3nUKxgflsMxldHLFbJU1H8mtrEu54k2g_xHBrljKFrwtgkLmXYvFUo7zVZI38a8tMZnczhqevKM7RZYujM5OAZum1z79Dwz_3TQa8Vl9E2kdHs9nxA5YAPfvD7Up9gpUOfmeqYPaOEUYv-tE24lFHy-7Jz6V22_upDALTvQ6bfTWTeIATHanuWd2UQGxBR_uv_sXTd_czH9k6I2RuL-HNJq1J9JgRnGmfHLUjGtks_OJqE_BQK9rrNOBCzya0LkFhqF8_6ImZ_PCfJteS94wKzD0BckhSXhjJE5s39q3w_PIY283JDrORsGQ70bDpqkJaUKD9rq8wWUKHa_uLrv10PPVxfX9Y22XKRWBYBM3N4MrsAP67m8JvHIw5pejn9SiCxGeLqP6e2yfG6EFSJoJdAt9hH47TZto7XMfG_PgrN2GC6-F3Zfwued6wXkHiKuSeTrkNG8CrefmBPL9w_HJbYZqGyoZJEBMzlkUTuGHQQnPffsuOMRwHkwNa1nZN9PDZUaBMSPq2XuKfP6wXlzsk_KEJvK3XgM-I6qhbBk-tZ-U2WGP8xcUsQYAm_m8vp3VqBU8KXnDYSlxsxZoPye5D4F_vC8ZIWLtN74cWG1DQ9IGrKJlV5MpKNeWFwdWZJARJl05n1RIKh_cujk2Ks5Seiq_JKp1FTf-hcQgyCHTRDN5lpR95SC3UwF0b3ZwUhmnFKDDeQ3WvoE-d13ti6ybyfRCQ.0822374907', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'lease_VqvwvFaWgblvoxvrvw8kMg', 0, 'pay_unheard', 'sent', 1798693133593, 1798693133792, NULL);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_UsmeuER-StYiFy_K11BruV', '9dy1AIYyV9JU7d0B.qP6B3ZDw5ZKO2j38_njorhwjEDaIPSwNrAUlysl_P5O99KVdEr3kEu-JCMX-ylgUxHQULl1rFD6dUNEUz2WBAVA-vP1Tgxolp5BlMqMOtonmWtYznDmvlRJsMaCt9xcu_AP_NNAa3FzNbFwZCFjBxXpEFxPBhPWFSl0HGadhHoM0PHGLUG2FPHdWjZx0ulV4knhWt21VhE0ikRGeabxQvy3jjoX7G-r_IA7wePM-5hOx4HDsbISBiqtbmI3yx6NRLHRwLbZsx_6SwXcA_Rsqxjp9DV0kNyk0WF9t32uTgUdn_b2LVzAtkDv9I8-3Te7i0vwGBNkK4r7G_2L_NSIDOQEWKNs1ejyMeo6j0TE9H8PJIOZQPZseIl-QkNtAenvR4D64_fH4_0HRD0LLYXHYfKRpHYNmLEblGdPw3MKUcD7uUzYCesx7HnDk8WziOsab4HogUv84gHFWzQt7U87gkvdDwAZ1DvNvcpQbQv8OXbuCdNgDQdATmEgB0fiLHf7-fu5j9jCnyAGfZtk9OdLHgz5srNW34udQkRTrXZelrszWo7AxrafNRYIvZVMKvf3ui10ERMXzE8Iz0POKJQd8AUiDm6x1B8LIElOO8c9BUpDRPOqMf755_LvPI_FGCOA-oVpyqBr9dSd12OEfvAfzUFafXRouBMG7zAl1RCoMkw0AmRYKwHLvRXV79hm_TeiPNpCkgXURiZLiuWsKmKk8gFaa-DTLFl6j1aNRrqsJAUozJXX0fsvITbKxvK1kaMW4t3yTJe_ljJZBaX7S1mX0ImeFd99r_JAuF2eC6PDnKn_J9ZOA18jT1zRIPqF2cT8fzuDQn3698ev2SRC4GGf9wk483T4-5we4dngsjK3BhjmSIpQIO9TJti1txybo3uIfX1k2IWl4PBx8_w.0822374907', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', NULL, 0, 'conversation:op_6ljODj2vpyAZsDQnvbm1eg', 'pending', 1798693134023, NULL, 1801285134023);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_UA_OiVTmRyWVuqazlS4LRQ', 'JZFNY-Yjd7lp33dX.qPPQVaB8ISEMwGlO4d4IR3G1ArzSoyr1ktMawjMoPeUoU1x78DqbJblTw9Akt0An9RkfkHsSi0Trcj7fDPcHQGaZBgDYcP5I_uLBL-5cwRQbeoUKY41y_yRI5ypoFQCoyxv1-0OGr4fbLFVDWJOHw9gt36tbIBGJxqqcudjItjaoCorFzG3Xv_wig7XDXrS2qOQO6cPvk_yy_ubwm8HHE2-eSc2w5aYRU3ErtNzqxEt90qFvwOUkcNHDeStqMqr1l_MrA6Ljdy5yzrrSYlpXZI5OL6EgitDuJK-lrBufYusyWUV0fgR3ewEL2Fg7aTDWr-oSIAAgyVHF66rSblkTIOwlc6S0xw5K33p5KDKxTUe_tMZ634iE-EHDEacL8NppQCeIx0qRwWuxWrJEGzEM0217nDfiVkkJYmBoK4meTkI8fisGT2vEVUy2p_medFsomQ6YlLROEBvnt0dxb0-Rno5gMYtfQ2t8eAAV2yCz6bVgRontpRaBDWberVjQMSiVfw4on4g-tsBmn1gC9_hdc5NsqYxpza8mcOG3L0ToUCYnEgV6e8su-eDY87sAFKMw2jl3JFy6XVmdn6xIbWoXTamXldE5oWp4gXyhvc9mSUd-_wBx_pYEvrKtMDUZb0lMY4xYWKRcY6LjQ2IDBu49Eq8eJPGXw5h3OIejDgJTUmftT4Bcecvl6usMZteFD3H6ZAiSal1XaJMoBLMn_K2GSl0l0s6MmMdMJRvqrd54IBSBgTMI3onsHpl-4nz15P9sM409vnyycDjgyXts1VycocRQkljhw1TUqkWijcXKrZFVMl2gujo7N_tzWXyYEffdeEF-rJ9YZo0BL3nL9ukWtTqlqAOVjCq8u14_XjzwxL7eVODtG88EBPm1zGbZkMMaa3kMw6xGL-d76EiLL9xEgi40Jo-kyF3On2vz-o-Bd6z_LGnciPufWZI_yjseUu1eKzvO3O7AlC82jE0YkizqlEaJCavIBmlobypPrXrWCzauhWX0PPd2zu5MU0E01VQ8Yj-mV11oec7KoIvhblv8iFb84F0UXmnZ9fhMOzWfAyMc7xA5SJf8WfyTIc4rqdvQAVtW47LMhrCHfNOUZC_eER0.0822374907', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'lease_r0_pLbE-wvdGwJOo9cHazg', 0, 'pay_unheard', 'sent', 1798693134326, 1798693134329, NULL);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_SCXHg215AxG0izYsSkwKxw', '5hHqav3A9c55XEq1.zy_ATeSXCIypEN_MvwZtjfKKQO1NhMTHLizqVIDEAx0Kiwa6ff-lSzw0L4GDsykQmGk6Cw_DRNLB1PR2iSgr-zz-hioiN941hmtV_8FOa2qGuEnogFiD2DWZxIEOldjdwsO6vWoVfZftDoWU0myEKNQ7i_fhjopXtC1JETOKAfgqUXmIU-MkLKd8pFk10GiE72bKwseHF8w8hx-8OqpJXIp6EWIkORRS5TCSJ-MKB_H79Fdrllwl4zVzQOCo4neL2i_EoAi87-0Bl24mDe5BP_c7vesj5FEYWYzSUzTeQLz0TP9mWKgs03MXtVCXtPMfY9C_ajKrJs3f1DshpGKvN9jBCEVkW32U85ClzzkREZAj-vRzNTyAjb7fKhrPmGerIXF9dwjZa7WJviv9bn9vpdaDgXjo40Mbd9B9vmvRcz-Bv0oayN5UvhgdOJShKwkbohi36h3QHPo_nNHNk1OpzeSZu1tlf_M6irLW8mpfQ5Q-O2-SfjK6r9ZKKJmDUFlhnvJoWSoYLINM3V3ZCyu9gXPYkCSmeDETdIM6n9zxmuPT68zxSDfqHLPa5zIY3e5sb5LaU6STvKLBQF0rKSe7kl5STVViSIcMEGbG1efIU5W4-HGiZlw6cUnpaEBIi8chCS301hKDqzLxI-GgPG2gc5Uz3q_jVV-QzE0hCJut6QXyJIarzYHSjFSI_eKKNhLHklB0updBYJ3Zn6jld4-y61RkuSm0jaKmUs0Wq8KeYUN5VnRQI0jlx7dVq_zI6TAbeTl4CMtt4X9wWM4c-ZOfP1Dyvz_i7ZcOF2u8vFrxRwMFUNiRYZFzk3ugbdOFw-9b83a2mLdZrbZeuBtR6fGqfEWc8Qgh_gvgQ9QNOu01vGfULMCTODNKNV9Hcej14heTykWwehAb0KGjgjAYoGYYgG5sJeY0Ua2V4g-cswHGl9Yg2sm-BA1X_GmFr-qcH5wSMmOsL0zNRGs4rJbhoJE0d6T90KS7gtktBcQLuflbPdIkWK7cPVvDp01jTP7FooWVdC084nGbQjuJs-zpLaZsVT0WqTK5BN06t5vHUrTGqj0dVsKrNrI-2g2Am12aC6GtQcuu0H3JXTNA1rGp5gu8sg_2ZWvkGK3K3OZtS-71xa76uCgyBZedD0gRasaLzULnamg4W13ka7Sc6d84HXS6X1wYPx8g.0822374907', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'lease_Fk0Ky4KfcvFgmLMik0AeDw', 0, 'pay_settled', 'contested', 1798693134354, 1798693134359, 1861765134373);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_ZSwv-WoNsosG4FDoNujXWQ', 'SN4Awgajpwg31qqp.sa0-BynJWKTBfiMCZLCxXSbrPWMHm3KgcGKou8NcWXuMGng8Qy0BtLIAOHJjqYVFjYi5bq6qYAje-4__OiUgx7MZbnJCa-Ya5z125dK2uT3qhyzV2tKDVJJTp7grhvTGgh4ATHoRdBwLwOh7oSEJBihbpGA2sWyViuDhO2yJOL_FKO12zNUYwfJIG6MG_nAN7wohpreovM4r7uB5qc3wMdMQlUmUm0PhsbpweTnSpbKtEReeOPF57LUJZcCptW3n1IhthPiZCCvdJG9kSSDhBAKPaXRCQIGigq5P5jrHx-bCUhb2LkYfaEZAmir8b-8FgnMdAYitnxW5RDHNeRHZOqZHjdadsBwkCMWqdxRpIWp6Q5gtc98jkUrZThMuzIwSSGBn8m_eAvaDOInUQMBE6VxiZyp3n2EQr-VEeTmAhCyOKoZZH_oeWJENEURcUpnlkhU1TH24boiq7wJcTgdf8NSoZKLZ5aBqjKvhIB0rnkpbfKimkP2jZ8CKGX8J2b9H4_h9RfwoZy4YikkpP4pTNEq-HYY1ZRivFQWluY73JTUz48I8XTmEY4QIoxFuU7CX66f0yq61pE1QLhFR9zr7o8LpH_rDX_STOnCaSxH-7vgZgEAakyUCr89u3RmKZerQGWg10R9i59S0W88AABL8Hti-BCdE-oiMBldzphAEL3TWszUtcNFsH7gpNFF4iQIG0ue45Csgp8N9e7MakIYWw4BH2DqeOCDHsKTcUBRH7ZN3131z6E7KwYNiktHC5KbWy8J9-tNphXjF9yiyaeieQXa5Ls6A2WHEior0HbeFKzBwxuEkWfN3fLBAYVvMATotcFx8WNcvG-k3_b-jAzIoAnoKpEjzCHKWuUYTYUnRjESMbIc_6bg_gBV9wru1PUU.0822374907', 'usr_xGCRMChc6xwh20roj7M22Q', NULL, 0, 'pay_guest', 'pending', 1798693134429, NULL, 1801285134429);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_viKXCEIhTiDIO4JKh8h3PQ', '2fl-srzLwbfxYPxw.9njZ-Ok9cVxlccktr7clNLGf8mn34wFk0x5ub0IEQbkwwNC0RSooCczhRz-GhnbdqOjdVFOsxSr7Ue15ZmgSKpPlGXZgny5-MxgzcisgQiy3wuqKdtX_eyNLQ2iyiMfQTZyJHZJYVF5QPX7_cqKpX3_qgHJIUEM29LaGsTV7zQGy5e_nknlfzRBGvXjXpEhBbhaRvTxJ6AArXDUUmB-WKivERYsiL_Fl64R0c_NVJYUZVHOJSEfIYImcRIUBvFg3CtgSH1Y2wHxQNxn8thyJKUtOAWl07CJTDPoG2lDT9DT11-aP5571qYN2kTgSVIE4NXuuWuq4y_3V8zW_8pidTie34gEsOAqfWIJrx9YtBY7ZpqGB4LgNt2MYk-mUL4wMHnjHjmehME1Mus8vyc_fvtRbHMWJyk-00nv1F756teR7p-DZa5-YROeux8TjWBLKGD8x7K8lfVvnyEFS6Pl0RuZeBp61ZHHEF-xLMIJRnV22Di7D0lNXthl1n6RkwRqwBkbBtBEeroJMorBYw5lxEmMdtlpR-Exp0keGDtDqF1X3KP_vsXx4NQ5yUTRMCWjYHvAb2dezig4yWObmey8EoTCxXYKrktf89is45L2QqqIhmk8BQiDAVQuhF8ToSEtMBCz_2oIei5Geit4SdDoQUCjGXQyqPRxcDDBiz0HBh37RpjRaxZvWiYz6lHOb7uSlxr3KLQqnlZAN_eqRCDfUwIQ-IYHBHSu4eN2NFDw6jK4I5Xf5WpZO7LC1Mg4Ew3Borq5hCMzbAaGlyf_n_xkNKsNV8h4ubqldmEm7vWv58HWQ9g628OUJedDeGT8w5U5EJxf1BcQU3yLCjKSIH-tRlbEKL5ESxVckvjQPB3j1PlepurqPdkyr7gcDnEvBvBOfP9sF_A3rSVXwiXtjLVAnRcQnPVQqJq0a599XsjAtm-YWkqI54DkK6ZXCjHrglGSOoxOA3fftLlxNHR27EOlcXj339Wzz1E1VuA7xlMqe2QaotbQKNprFIO0.0822374907', 'usr_ZPskOM_o3El7LxYOTSd_ew', 'lease_tbNNbsb3FnwuzhbSskU1eQ', 0, '(website)', 'sent', 1798693134537, 1798693134553, NULL);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'request p5N7ZLjKpY8Dchu2us9ceMsjX-vg5wsbhM2ZVBRhoI4', 'iVn46aoG1J8j4rzf.uab3jOucLrCC1m6NXgeWp--IeubJ4qE3U2LdiebF5JisTl6eFCEeeQzMThjKA5TJGZMvJDV1KwMwc_UD493NJRerfNWWT5uQmOyHmgrRSRPoKgNhXkWWuvFQdHw7kqX37nalg5WsUA.0822374907', 0, 1830229133834);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'cnv_Vhb2Pi_fs6_w3wgWSRJ3BA', 'nMXz1uA5nc25qgJ1.fxT6c-pIv4DBR2_XrVaIeCMD9gNBG33YXyWraPTg_S8OwLLSCa6tOcFqfjt76Ircqq-1ceITVfRtUlxgcojimzLyfTy9-GycH5mGPokhD8uz8xIxkIvj9LP-_9E8V88cIVjjuW-CrRwpYMFYbMGBhUr_E-wbIUFYdFiSdULkofu1Tu4xD8fWb1AwViVDurOOwDnigdpFZVWrroVmIuJe-XltaOgKed93cJVWr4auVLJE1DBmaNhtM9hzB7vu1o6GOtqE08tgvDyOp2zLCvb3Z5WfCpjhlS8T1jUQuXrHdTnjWEy-BbZ0_emnY0TBN0p9G6obr2AXMH2Q2SNsocmVQQ.0822374907', 1, 1830229133906);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'request Zynpa0wuUx27zmf0DWn1ZcfzwKEpKsGOSPmPUwACSkU', 'a45JGq3PQX3AuETG.w8kxM5dyDAU7iOlwMumsdEhEA6nBmfdl6fxAuRjm3iMcDAkvpsS_5TcHm2zo-X7HYRRC6qEUsRG4aL9WnMUAhcEFGJLyh-bkmZxahAyMtr-9kJoXML-ca9PClTkTOf2MBMgm1SBPzg.0822374907', 0, 1830229133910);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'cnv_33YEeFACquWubEQGlWZNsg', 'GvMHaYwnA2410MHk.rftXr4Lii6I6YmpiLy8mU1YIYwRQpjmWt_wNmr04x7V7BXPSPc-98v4v0bACsAhU1ZlxVlPAqGZENH8mw37NdFWEMQPbQ1v_5laEP4lHNtOoaWp5LQ60-TDncLc0tVarygI8XvZptDxcDflv73JjcEhTBUP8w4LPk8OUqGqqsBUbbBpcu_bWvavC4E-uHNkcUUOiYDb-9QtCdaUqcamCTN33e2GxNkJ64f-F4eBt2CcBbOLQWQcVcoIyx_vYGnWjJ_tjVrge3GXsWmrmYIc3kxNKhf76NfOutgUvoZe4Ac3BvE9Xoa_MaXkgPSCmqLac-Zp8MlvRLamSCwYsJbIPeG3GjIrbg-CLulOr6VGcRFlS_WLe4A.0822374907', 1, 1830229134034);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'request iue5vP6KdJB_xe-jlvotO8i7JaX3uEdwWM-k7b5_6ok', 'qPbsSzURiWyFn1-k.KJ6q7pIHx-knOWOpmOTCV2fuhzM3cceekzt337WQt9jnFGiw7Mp1Hbx7_8RCzCSOKyB1y6OQuIcquHqMwJCWdEraKLRqU6SwkXLrtCR_klgC5drbzj-Tggn2_6kudNff6VE1KaWrKQ.0822374907', 0, 1830229134614);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'cnv_6cW9UCVvwBacYNM3c9tbwg', 'q4xvYS0kMlNnCGKs.jTlrDuveR1ce_wLtY1xk95Psdve_Ck-HXWd-bu7GdMkF2yYpxLP8S-9p5p9S9iNAMRA8lHc8RB7u2tam10Plm5DNgmzvszhnCEE5ma_PnMNkK9NokGtytjIBaOVMWwmbwSfSqSyJYsm11Ben6DMzF4KEq54R1EURrUZ7RzSR2jBHPGmT_sfmgfnePBaH7znZvT7k2LEyYdOz890TYzz_IwNTFMkzAbsVzRcdCpA20DxzyDq3sjK7S9vTra6xXCa3U7Zmqqdya7or5YrtZ4LzVIyHHl_2Um4_fgWc12W_i5Suf5UixGk_jxAkMcYjZkmLWRaVydo45Km149HaQGJR7ZL76y6Aw2aAN1sT6TFxNOwC3pe38CVSTKD1DZhf5K58KFRG8PSza9CELVezHg.0822374907', 2, 1830229134806);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'request 16pU-f0R-FFiZRfYYcFwf-v2deMATWxzIzkQmc8w-YE', 'N2AkZWvWEqKqSFDK.abTvkUDxe4H6w5N-K2_H1PjmvXXe1newkKqKF0f6AIvEQWWUTVq3xFE8UnszWhouJ1q_iAw0dQKQzBQK29XxJcOACFOupIXsGCUWKrgrRxjiudYaOn4av53dW4ztH6Q85N8A6nCJew.0822374907', 0, 1830229134808);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'cnv_N3SV1r6IbhF1V_XEkautww', 'Eyfy3YmLWxhVf2Ny.xPNUQJyaAPC19AHVLETYc1wyYC_fZjCiGN2bdEAZ5XR-OeKkUSF3RfsX_I2qTLLhvBlNra9qfrTAl7Nj_MqA9UsZ2asQZgxncmIoqXsb2oA_casRlY5J6ahKBO1BbztvdjOkQVwkt3xGY-R8Eg0VUOf32_dT2uM4SAXicuWPKA6wX93qwc5BeSOmcjhk8uagjWr_RpKFRJGfQy5uQzZvBqELlsNqU5DZgjUSVLQb1yaaRB1IhAtAmyLOjP6o5jOVA-U20YXe7faGr-esmm-d-MVcS1xSKzKwdc86yLWj1w5qQWvahVJLx8gOfEGZVnS7FXYp1oyLdAJDSzCR08_86tTOhRpUpGjFNeq71AzUNG0_zExLgA.0822374907', 1, 1830229134886);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'cnv_N3SV1r6IbhF1V_XEkautww_idwx1MtGo1ym4zADGVFJuA', '9ExckJVhL7X6EynH.zEf5AUsN1LVS6J-1xLLzPShqM0ypJxjUPERqVX8qpQcdkOS3DuRV7-8qUVmBBV1EOojV6Ktm4_jbN7Eak66fPvBaopAHr8weBDS1WLxNhTM2XripyAlTRrQln23D_HaRryIkrfU4H6v6Vsh3aMg64z_ojOMo0lR7yxJzJyQvGFSWJbo9wy6yc30cmDxQZGNy8QXVobKF2CQeOqbphj4aZoFWAI6OFFMp0vzQXuDDcveYJWP0smv2sO8q1g-z_5ZAZD6k8V4s9EWZvf1SxZEfIP2nNPCIoeTVjHrRpRfUhlMmsrJSo_LkcBY0yhjHOWgO1HrewdfD62VPhG1HctGmX0l-hfDILuklDFmWb5KBwwOU-xFu.0822374907', 1, 1830229134949);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_DNxngJrJ-72CZU2embzxlA', 'request d0PONI2ShNZ3oYXzMpW5ImbMQ1pbX3dQKbMABm0maTo', 'jXxPE6ZD2mj-4FwK.mzEpIiBWgNo83lvTkOR-G9U7QvnsLe56VVi1FsRkv6sVZwC1XQ5ZFYTTHDVLXs4tj3cS_aZu1ebeK4JPAJnFL6qo6i_8eHedd1_xP-4HqbNIwj5X7IREV9O2CUqGcd80TUws5tLaog.0822374907', 0, 1830229134955);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_DNxngJrJ-72CZU2embzxlA', 'cnv_p3PxKnfXgEnzhVyUgsI5eg', 'HLpb8COOS-DNuKij.D6XoM0KvUfchP72rm20li2foNLmjw7sXj0YaPlgR-K_l6HftKdmb1-s9UFhqnwEmvAHt3kOm7kYFeh0TQOXFyWXsW7zD5szgcZN7hqrP4tCNJiL_6BqqnEbL4J1Ql66ah6gzEu8zSx3GhVhV90mgfLlrnoHuINkxyGtBEXGB5N7D4fbWuveBiXRg95QBWDIAxoyg8Y49PqYOfqgbHb3gLHHzjAPs3q_GHQjLw3E-POq5EqVJXb9uR08CXhPGxoEzD-6LTvi6xiul9aRrJ4I2M1uQ4-qOnW1pNNWoicPnkMusWq0-nbHyv3Cs2goOgSDBGVxHWX-p6MfpRaLqHlGcTHkeOo8QVtjoQmu-FRq64eDErDIF7-hMR9b-xnXqe8mwbNaInh59cvr6Ow.0822374907', 1, 1830229135118);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'request gSjxBSIZ_VbeyjskHqTHm1nuKDhWJ9UBYsxH-PiJDh0', 'za3UtzYHpEhYIFn3.wG49Be7M5P67eUnwrRA_DfeYTRj9kNMDIcNhzur9rZDBOLFFY-nCvhlaeylsZIc6CuszhAgMcquVX1rnMzccEnj8OXghgkNqbqBMJlT7un_HDxYqpXEHHZ6aMJQ-zxlJ8oAX9TId0w.0822374907', 0, 1830229135119);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'cnv_No1GNYa7GCNQjZLp6li_rA', '28lE7jNYT8oxSvA_.Asc5pGOLTX98I9pyWflWgOBiR1RqIR2rN5PpI-GLoWW8Jbe-or00hkMjN9W9zL7E6iX6BCfgIEkWkSOZ_gseWISRL2RDgLwc8cAsNs7l0UyBDrscR9XEyZY4jKQSZ-vpwukAFZy3IDhgZXgphfjAEsINTZuipihtTDw5Vy7chXzTHthm5uRrr2-jQN-BQZab.0822374907', 0, 1830229135154);
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'ada', 'shop.example', 'usr_5Ek2nZYoo1DKEIBU3y8oZw');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'cleo', 'shop.example', 'usr_DNxngJrJ-72CZU2embzxlA');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'bob', 'shop.example', 'usr_1iQvIwjS8DPqQ9bfKpQ62A');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'dora', 'shop.example', 'usr_Dnz0AdlWlMvgXHEtUrhN3A');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'eve', 'shop.example', 'usr_kEzY5sDJRQWEySlNZegxdg');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'finn', 'shop.example', 'usr_HSOPISEJWKSw7ofwQqnckw');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'gus', 'shop.example', 'usr_FZq10zBRSwX0InEXkAsYfA');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'hal', 'shop.example', 'usr_xGCRMChc6xwh20roj7M22Q');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'ida', 'shop.example', 'usr_ZPskOM_o3El7LxYOTSd_ew');
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_4zmBX9H0eDGXX6vsg16Mfg', 'adYZ3BuVoS-n58u_.X-nJDMhFgbi1eEWTLT6vx1JmKHBQHYyf_InvhuT11bzcruIRn3G9VMs8enX6_kYl9S0mIYDX54QqHIt3x80HxUE1eXmtq82hJYt6rgPgFH7yIqEvUMC0ITYo-p5M7j6FnZs36TNLZrjue1LNvmmDy-thM2A298Ttt74T0Wj7vJZeQv98cu3Trugz6DaZPSD9oPI3bbkWlId1Ds-TEqCb-3SvEeu35fmzogA6JIhl14RQLPV5cIFPkDRt37wow1_SwnnGZLEtBtBnC3m4MjiGuDai4YO1fduvJtllSw0cIKIo27xq0Hl5Aawmq9bWNvmEOkC50aZXCq7ZZDis9Gy_5825FtwZH8dm7xQhPcD3iefExIDUnahI0JANCzRLjczq7yRTgSaJMuE5kyRfXQZjKDBEmRmYRpp3YmHxaHkOPDooW1pUhKQ7IBoyJ4x8VfPUqqX6fxW4REH6_IBsm3JF-oECtRGOTY4_LRRScHwOWUbFPK5D1sX6DTUxD8Gs4HepnfuA6Y7dEZIiqGl8Vxg4PxjS5cVzMVwF2HkktSGsUdDRJ0r7AOMlE0RxJU6rKvAO_lasVu8n1eBGaEAPy1l7lrCglWVh8r2bugcKiT0F1Akab1YvbTw1w4VBAwds09xWZ4KDgTTlfAsL8bRWBenL-ozioDEA0-sr1UO7NIRUfnXzrTNnwAlQIoJJrG0fWSOygUEdy1_JmndNTx9NU2frwFcN3GW327Xp5LYhbWnFMWiGsEPJvjadTTFAy013fKGQtjmMpJ05_KBC1g.0822374907', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_yn5MrCjfXha_6gf7oWXkkg', '1_LNQTUAGfvcLZtM.2KKiFsSmAyoyfac9f6qUHPFUdQ-9Ni-cqxR1LFGzDk0T77y72pb1p8jSVhLteOmx5CJdgBLitdoxM2-YTDQIX54f0QSfvoYpoTNXf6L1sJ612jGAxcOU9myundCqgvHz-jCJo5NrocDvUbpwTpddG3XSdtr1RUSIAucAHkjV9430mTmmpCZMV7KPxwSFfYJVj9roF5zzZq1EUiw_MmE6YKaWas77PAqf0LD4OkeK-b0SA2gkICf50SDZKZ6Lt8JTa-tNofw78A-0YLEQ55vWl3Ww8zKnEH9CZCEGwnYbYC95vLqw9aIKIX_g23xtrra1wKYbBCkyPX-RiW5ICICRNHr3Ye-PXCvTuYmuEtqKX-UzCBvT0NKUOxi0YzFVYTk7S7XLYh3HkD5wwmJQgw_4xlza-z3hmGjW8Xr1JpH0NMWx9xmFwZuPnCqook4AV-qYFYF99JO6jkUwMw0d0X1jD6xpTnNVTQbfSTsjymiIVx3DSoRU3ITKoRtQpiN8xARjt3cpgF51smBEAVsnGTs9EHFWThLv-ysBZ7R9HWTsBFAGpHKSiNGDLRjZBDEjC4CNu9ZbaXMkHHkOitsghvKp-czwWOGVKLcr1UhZc_XuBGP6z1E2RO3NRWpe7J9XsELmRoKxu92Z8ZbJ_j5RVjXTzjPN8XibZZ3hwvzDX-B-FhRO_vo_rZD9MHtLQeKY-j2jdoaaVn4WPqsrKu7JSMZYQsjCrrT8SyxwrYsiE5TlW4YZZB2PV7gfXA-e2jVm_d-MYtRweb9VjvURRbc2R4lY8mvZbFeGA_WVd51hZqh7Csv07QpRVqhOt732.0822374907', 'usr_DNxngJrJ-72CZU2embzxlA', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_OlaBWAidoL0dSjII0P99TQ', '0HMfIm9YhioPEusu.paTmPcIfYbF1h6kxyi59q-dY0AXlV4GZIFs7i5u2Rfuh3o79TdceI1uGItQSkCrk5kfdJzVqBV8rMyXe0_btdaBRsv_NUQ1fXMnE-nwoQRm0IqHCIXqwFCCn870heFU5WctRnIsL9K2a1KvWws3xraFn698ZJ5ByuMvElxiNLYYWwmufS2wxRNvnygAWLJoPSkbCnjz4NXErsRf741HUoThyVNwNJ2kZKb01KY4mOwUOcI2Y0Q209cmTtFUANtfJxqcdujbXfZPcWPGqrRXcQlfNCOCxGU5fk9xux8wGWR3846vOmVUHDbUPWKaRbII3jS3JnStxM_OLOMgJA12XORa-QiPUYoNLbGJhrCqDG09WEgeC040grqK6df-DNz7Fbb6BVos42nXhYUjkCXzY12E_bz6ukk3B_6tiUVS_Y1wwTS0o-LmaOHDE-J_wfqUlPtKDHRqGMmSeKkCXsYSEgp1jRuDJhZQskzlkMEI-phrRfcUdVx8_ztaEZ3jlfzWKeFaHjav3Sb7Ntfc7xCvi0Rf7OFujLXVxpWN-B1U-3TAJ6lho2iHyQ-Hx0f91oazmxfc4VzEpslW7bAP7HEZCPdSEnBQw3O-mZFM0gToMo-AtMuaM4DVUvfWdkkQOyODuBgAvFTO2CIWDYavhY-zq1KzYMtlBpIqO-RZIaWoueLDR7rMbfKxFMtGqUZpiQPFpCTtZxJMBLhSWFCuo-RoL4T2AswzN9xvBUEUvAifam4QpR8HMOtFo9lrjda-3DUeeIGXFucebqgdtZzQ.0822374907', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt__O6ncmDcBW3OZGRquks--g', 'KK3c_XiFcYxmqxG3.vxvdtTJmhX52FedczHErmsc1p8qEJXIUOOV7EjI0mP6vn18pqiw6AjXOB1oU-nXsvvpzqPy-j3NbGKv1xAzV2f5FnGUr6hkPAWwc554tgSpRmJsdjk6PwaaD8Fh907iKxt1_AtzdJzGPu6cKH5htrL51hKn-2q2JiMOekDA1EN9qSrrqqzizyxspMAz6dqYn5mA7-P2DgXoLdP0vZ0Yx0VWVN4WCJANVDmBs9RNByS9aDgTY_LzJnjlMAv0JgM1f4NplWPeMKA8J2Ny6q5Iit6m3rWIojaSmoiaTIm6X-Wcgo7l5ODcjh76OZrIP4mA10W-qgbYwu8GnW82NCiLoENErR94s-88_D1UqMl3dUNdXub7DVyK7qIasLpFlWCavhPDWKyYvycvAnCt8cKm_0u3EgHXnvM110Se003UmSrYmKKu_w5_2EDyVtC2OiYZd4OmkRN9jQ89ksGpsI3iH5T71ZSm38rSkaB1nj5lZQEVf_QCs0LIrVzQ14e44jZ0rX-ZCqPwybYttQNZOfDmkDWJviO2kzc0QL42fPRoa54PyIOKEu4YTPpdmyb-I5lVm6e4yVf151DATB_q72YwMmRz-V-qpgZWPxmp2mYCH68gxuSeea0MNULsj7UBoZnswsB1oMF7aT69AVRdatUjevNjpPO-k3HZ_biTBoFhI_VjPz_hFz_Q1Xwf__OPPYROHMPXFxO9sS2SvMYFqHpHUjec9IDjzJokzkW3FC_CIFkz557DwRZkHD_voDhyij_TXEGSK8LtOuXgGRw.0822374907', 'usr_kEzY5sDJRQWEySlNZegxdg', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_e_cbkabZvuTNEiZCu5JNVg', '9ZCtlI2oFS2nHSJw.WxJakPYSS-2uNHKO530UkoX-BBknHijrscPGZwKlBD69PVdmKblJ5zHT6PiPPUOlp71KtYVIgtb74l5QihB_ntIbTl2UnMUFZc7ErSHlXiGOpiAEytMQVFiqc1CZykt0AQGmvHBpnxo-jNkZwRkxvKaouk8aXj-QDUYfM84SU03fyZaHwzYYrhbU6ivrVmfF02v5vj0T4p3CdMPFrXQpjj_WoiWTZysjtN9htvgG6ZeLbvDa6kgy1gB7nnkuqq-xveARQmNre6O247f3p3ClwfsXzJx2bmQsUqzzSfb4ybhUeeH9WxDPe9_EVlkO31UEvVqnv8-3Y5R8gWPpza6XUDCmhs0PDKg0ax-vX2R9v6UtghrGD1EaIYOoxzqV_r871f6G9uWz-tUzmjJ_g9no_wpkaMwirAdzvVLfnP6ZdBVJ88UlkC-pCNF57lItRvw513MUp915qwhxA5BbnU-qEl2WFvOP-_enbquxs8w8HFj09TQxXq2HjmDtOwMyqKcPTIXFSNNG7LGVWZJcJ2R5NDitJmwjyiAGSCongUd1b0ZMSdbFamMnBGs5WGtzyLVzVFfeTWHO4TAcP7T7GjbpanU2Qpwe5TR8KEdDwguZ2kVHMqdtj875tlbkH1Wc5n92KZR-t9eYg3lJPmKHSR3jKrPqwLFbuTEAqWMptnDk3ameDHkYT0eFLTCSbeKpWq3c_qQ2GHyyxqgEozPt9YlohUQGm8251RP3XW1k0jUbd_H4pH2vuNJ7NpfdJW2f0RaYnYpEl1xU8rBUlS8.0822374907', 'usr_HSOPISEJWKSw7ofwQqnckw', NULL, 0, 1798696734304, 1);
INSERT INTO papaver.papaver_agent_instructions VALUES ('https://agent.example/poppy/agent/client.json', 'ins_pipt2UrTlPsAKfiW4LYY4g', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'pay_standing', 'ZrBXir_V7Dy4h6Kt.vLvzdXtoaVIYfk0izSzDbwVeh18OzGbYzjJ_s7uHXcmZH7M7xlguQbLIJF1jMe3fxNGSAMtXnBaZ-vDV8zaEO5dRCggpOLZSgSbJJEiOiWIZlIWIaCOEw8I2T4O5nLEajV18vXMnsp-ENLHCz-xuy9wvuDqjLe9KB4SliCvDs8rRf1__ocjNTuTSRxpuJN9TrUEUvPT9KjmGRWXoN6QhuR2Z6lg_agRj9mCjbHMVc560ongvUUVdRfwne6eBKmTz3PJM5kHZsGYDq_vOJjz_gPFxDpq8vpdO3u9ZiQieZSL2Lgh3M5bZapOepfwZPHGDHfmlFpG_JwnB37sJfd-lMg78piJn4tD1Mru7MqOOd6nBCee7T4pFe9ZkkBDfamYWT1A-QsrPPGmXHn4.0822374907', 1, 1798693133725);
INSERT INTO papaver.papaver_agent_keys VALUES ('https://agent.example/poppy/agent/client.json', 1, '{"kty":"EC","x":"dMtUgCOjEOm8TFgEKzWxBAU9N1n05VmslOVR6Xn6yL0","y":"FB6uaUx3WmmV02sVLSqvWISMCMO2CJcjJhD6oLMjERQ","crv":"P-256","kid":"pkB0YDqVVkHQdms9mImoz68oUQ_Q51rrcXQ-HV-kXt8","alg":"ES256","use":"sig"}', 'nsA-e5F4LSGfa1nt.veFSRudagU6xqb7ZZvhf_HESQXaGMW-6-GIxMLNbpUMQBaPl7SmjZzy2y3_p5H7qDAqIiVNosQFIjGz9P5BRei1RnkbRR2bJiEhtajbS42bz_4MOg1GkmkeUrqCjHNEI_yEFoAt-FfwKqz16aHbeH4rPy6LkBeHfgYT04l-b26HrIWVyvX8y87lTvM4I0wwOQ3lDPlkLGsSiIogxlJJ3L_seuDUiKS1heZS8yRhZrwept4SLN5sUZ8kqc4xxrcfe.0822374907', 0);
INSERT INTO papaver.papaver_agent_keys VALUES ('https://agent.example/poppy/agent/client.json', 2, '{"kty":"EC","x":"wE5d2CSI_qlhIv-NN_W0cNiWpTmVCqfIcGY0eE7eYfQ","y":"xZk6uKstoHsahBzP40Sz0wBbMhJu6kfYW2VvujIEmDA","crv":"P-256","kid":"_w5R66Z1m-9yinFURLUw1X28jsoLAAKY34GCwbPuk60","alg":"ES256","use":"sig"}', 'fL5Jf9BvyGa8xQqW.CBW5GRiPZnDJKv3lO8nJrqmRoQD5MfGyMS-O-p3C9sw9Fkyb3u8ZICq8pjmr6OMSC8JlKX-I7KKksb4AWQLOqLwE15JxFn9HMdwcocJTaWZVoC4ynPe5YQVyEILAULz37RJrnwjQIcrQT3vfHtdYI4oGDVGuUerJvJ1uxnb6-gwi-f2faB8Cpt46bzDLspaBGKbqaDKYMoG3-5I0A7JyPkZe4ei81pGP05Gz2c16kurUDftshi2mFeTY9Oqm8XeH.0822374907', 1798693734134);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'cleo', 'https://shop.example', 'usr_DNxngJrJ-72CZU2embzxlA', 'grt_yn5MrCjfXha_6gf7oWXkkg', NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'bob', 'https://shop.example', 'usr_1iQvIwjS8DPqQ9bfKpQ62A', NULL, NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'ada', 'https://shop.example', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'grt_4zmBX9H0eDGXX6vsg16Mfg', NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'eve', 'https://shop.example', 'usr_kEzY5sDJRQWEySlNZegxdg', 'grt__O6ncmDcBW3OZGRquks--g', NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'finn', 'https://shop.example', 'usr_HSOPISEJWKSw7ofwQqnckw', NULL, 1798693134294);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'gus', 'https://shop.example', 'usr_FZq10zBRSwX0InEXkAsYfA', NULL, NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'dora', 'https://shop.example', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'grt_OlaBWAidoL0dSjII0P99TQ', NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'hal', 'https://shop.example', 'usr_xGCRMChc6xwh20roj7M22Q', NULL, NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'ida', 'https://shop.example', 'usr_ZPskOM_o3El7LxYOTSd_ew', NULL, NULL);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_liCYQCC8zs6oSkgfW4Yu4Q', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_DNxngJrJ-72CZU2embzxlA', '0.2 "operations";v="1" ', 'sid_qerD507Srt7eNE9krdV0Aw', 'xXq8zlL6MJu9oURW.O6DVUZOyVJdbzsxyWRefXl9guV0ZZrkICXcmdHT4BRhvldvH_HHCcg0Ix0kn8jI7sl6KDlLl4Dh5nlgPke0iuzcn0Hw1JnEsqNZRIPjdI0W6KUIlMU1D5sHsAT5Y-XhtPJIeBb9U0DTIzGnWneMNrkYgEjvmhE9HlkDIjvoMpioeLb2QanObpQDWw-1bNNjOrmmI-34uwoaJncCASIQby5bvOz9UosSBiv509gTOQ7i6ixLa3i18vPA2dFHbcQUNmavjz89ggleoHopQb0yZKm07WQr__PKkbLk_bDZpKZ7vO4WdvlICv7iNc60nZ9d4mENf00PDXImi058JAgQS7HEUx3Op4ZFhaOggCP9T5FxDYaQAlPd7zOWeupIFA1fBkftDZcB7dZ34BB79LevAQ6QsdNPgcGzYv7vmpYCG4tQHuHgErzXW2CYe66eRr1xJNRw6lUDkuCKQQyV0ariCWOqW-kEHbZc1UemjkaYgZcHqi4JJtfcAW8pXczsZ4NezPhsnBReK3p8bdgGrxUMifZpllU34JJSlbZI.0822374907', NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" agt_aRbNJmFwWr8oZtrOEeKmTA', 'sid_FrntjJpJ76h-e7FTCE5qgA', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_1iQvIwjS8DPqQ9bfKpQ62A', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_3nIHpBUsFsRxIjtViiqDcw', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_M3HWEiP4Zp0BRr6YBs1_vg', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_xGCRMChc6xwh20roj7M22Q', '0.2 "operations";v="1" ', 'sid_j2p9OBonr4SIBHMlaghRiQ', 'Qh0oPHOvi2dw-0-5.kd_NmZ7Vy8bvCWryNCNTQNCFz2oyRNVTTRzYCSqN_mXE_Ed8dyQWwkAayd_Auu_yg7W6oxV6BPPFMnBO8BiE72BGEcrOeJ60o9noG_GZv7cO0_bwPnU2bP7C5Q3ce97YwAtfMfM43p7ZlojHLxcNWpS4qTULy0ZsE71gTDuJvLZ3SKtZhzIH5GxoVl-0riuEKCtjEH4o-Pnn7tMq6bcalbQS6twv4mCYtXwq_jfGSR_gIuOn9EUe5so3Si8S1yOniIKNPGgWulElPus7XHEUFlJD3-NHjIl5le5F0Nj8BbYZhZQeUg3ncrlsbgaCZmoRCQdhoDJ9AxzAr1qB8paV1LKGuGfN63X44VoQ7s8p5oYfB6D7FqPfuYGgMjK7u2O8Elgng8JqwCdAma9DjxweH6xhMvM3S-i0grgYs3kR0l4FoQzHZSQ4jAjxRHkjlLpbf6LU_Mx3EwUSHlzFQWPZihJFttkNZbCM5LYbGMG6jZZWNXQn.0822374907', NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_ZPskOM_o3El7LxYOTSd_ew', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_tuV93jnbvzDh2LiwWg4IhA', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_FThcR8dthjAVZRVHsToUyFfrcFOx-l_VdvlnZvBvuoU', 'tasYhuIlo3wKAzDb.IhDDqJylLNyZPyQWLzDVy-uSokvn0eplbq6YbJG7qEvOxtXZq68zdAIb2wNO0eF3AhMsvx36JEa_Eqdaa1UVetkZzVSFsKLWshzDWC3ffbxOrWEOrWoxW4S1GMM7ul-tUb-xYDtkVBLERpEchcX0TN8DpGnsTu5sgRHSOxdSBH0Ti_U.0822374907', 'ada', 'ended', 0, 1798779533329);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_rUltcZUwVPdUzNTG_vOI0Kf8crpTmhjrk4kJ7sWe9ec', 'f_pWzFx2ITRoDjVS.GL3dIVfn7961GIGzA5UrU-27VR6cQPuuU-5nYxC9YUXbY6NIp3-GxqvyzpYwonFORkmzcTKDKq4mR3dPLD8coufGuTtNgmaBCtNPlpoOXFU1HMqvcjK8te4TbFzQQebegLfA-lmKr1jtKNLsAZZYPwAf2Q.0822374907', 'cleo', 'ended', 0, 1798779533527);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_dZ6sXQdBTc57_CRTfXr-Ww', '3svi-ADF9SmAOnVJ.VJrlGM5WQtF7XjizfyDmKF4pnI2UnPELXKrRqrnMFsBwsRJY94l-akS9vSbQCOSSQbl2XQxintrJQpTcAd69Mo4uzxFOxI-jYluwQ8poSyQDj1_b7hnL3cgqB0i2kS_j4cUnNZN_Xhj4COLipYlGc3F0yY501uBKxi9xwneaZA-soYCbp3tgnaARkFo7EkSV81dWwg0vKUa0OQy0MW9P8I1WeGtSlQoiG8nMk9k-XhUJG56g_I5hieGIphzRO8vpbl2BMrUcurdptywBFf0H6Qhv4yRt0GTakPUJpO0zTMBPw0RTx4jMQIiRxEtnl0N3xnsSQRI1e9y7dDJ5pg5EhE1F0yd9XIF7T7eavVwBI-WSh1nDN0KCgO6XGQzsCDmq3TFeOKWc4HhAQMlPQ4cDajckANOVByqQ5IvFmI-yTWWzRu3g8E5U7xVnns51WvCjSfUT5wr0AxurHHZE-zNAuwnZCNHC5L4OdANKi1Xu9vgTfMTmssSNWE23VSUz-Ac976gEt-ZEGkuRBZahFKOJ-n1PrkXcdINAZpQ-N2NsDbWVhPxherVAXlWdLMO2iiCNumnnmts4USakOAUw544gyToiSsrggCtmMJhC4LkAyyLQOT-HpRkCuNX9VtEj-9rnssYNieOkHmVUsXcnrEFNpQGYTxauXo_bLjZKIkoxEWSI87Go2NO1ifd4q9FFLDtGzn2KTnXiIhIWLug8MlqL3aA_HBjoDrZM30RSzzUELnv9GiuPehNiazHq4Ri3r3dEKbfpEDOi9hnANqs2frYq0zJ35s4EazLLUDXcXpZHf5hbMibbDj_LY6ZaZSulpQw3fQPD9ZQsChJX7HnI7GeXjlVsGL7XmplLcZ9867brqT9vpwUksCBBdcriJneg9iwMUBElKJ4mM_Z9wR0UbUDIRXbyKV9GpHQ9iABoDFgQp7-L2aHsjrTwhiN4KB7BFMBGyo8g0OjxGMurVakdgX31qA9ar7Ub86bJbIQi0wtDaWBDor6Xuwm_4MxYFqoEmX1Fb89R-bsi.0822374907', 'bob', 'pending', 1798693139067, 1798693734067);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_GhsEHd5OjixhIiPnEKsaWIahOnuoE67EbE3uv3I-gXM', '4wzXQ6iMqmut_Wv9.GSB_zsp0Iv1VZApIJ5p-5VJJBH1SuyxmuRZEIDtfLTHD2PSx3Rpw6MSmvVOTfLky2YILGEzvra_PnPYliHb1mKGRO-XZb2Yqa8tLorrTx-nS4lf68PsOpuF9OQ-ArgAUqNNloBW1JupofjafkyEvDW_CljNCbWxFTfO54nKa8RYqomE.0822374907', 'dora', 'ended', 0, 1798779534195);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_iYzM57YZ5Ch-dk3Pv-2uq5UXl7pH-oJpkCmtjTzDnKI', 'v5y7Xzp-fYijQwVv.y5kYEwrawVlexGTFcC5S6JfkIr7-jIbyxReLxsd7Fhu2OcYzTxdTkjpw_yVHrIay1hjbm-nkpImIIP0cJHuvWaOt5Q6wTJN-wHD1QBXzYT0v5ACCpvLU_0Zrvz-PpoTa55b_pex_2qxiNDnfiz-CLmMeJSjr_L9nhY5juVKKDFmd6mc.0822374907', 'eve', 'ended', 0, 1798779534241);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_-F420slaOCbApvLfxbfhylYopteNaUIhhZjP0dIB3Bs', 'impq4hPtpyUSCRGI.q4DlcQZ2SD4yP4ugtkYCjRvGan5HhG_twhFDKNGJsicLmOLByBk7h4OrBd4aaF6QjCHybFbPCu8k6-Z7xtYU4xe-FqUr8SHG1CRqcP8z9t0l9LFmnqFuWwdg4XH2qUcVMps4p8vEPUj7wwaDem57bhu_AsYFhawOIIwhCaPPVelW8EE.0822374907', 'finn', 'ended', 0, 1798779534289);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_AIlb8BO46lcFcLhLO1M2EOcHnV7S1UXuS5k13VUbzCo', '7ARrEbytLt0h3Pd_.now9QkpK82RHbWx3xGc_ikKik8nE_SABWthgTTUnvPfTZEG4U3iu0O3Xs_7CluaCrhdh0fATL5_lXg1r9L1bO2N0FR9f3E4Vw-573MqswTRBp3YxuNXZUPSs5k1d1C1hJkqTokV5zZri75ubXjVGcJqzxrifvm6SDbZ1l9yr-bZ-VJQsE0RZqy_n5OfVhQ9CTaSHZdRBrLRKUkM6Q3bwjndSKr06FtK60ROMb_VzrNCl1KYcAtm0aJl7si-xXi8TMtpcJh3rhJ54xUHSqMfLjtl8M9tcDmDw6UbY6DV279dgTlSY8rWIu55IM1ALqllrRSgvtmJeNMN1-8dOnp9XAVBTHPD2NHrks6i29MKtZHxCamgbXmRC9iIBawX-2_yNpKUKIBHRuge4KV1CUShqvErFhPdyNctnTJQzwUuBHuQXESLjtYTS2TNFLOS-utpgmq5xaQjQkwG-O9c_b6WEHgUpbnBTjkBqA6LvKySjM1EvTKS_qTZ9Yd9p71jYYf8iGNSBD7dGHrK60ld6zFfDJ9q28dkji0u2OjkXRVy4014cz6RP2-2JLdUmTLGsbyMDxWiPzqcz-rUV21Ku6ZdVFTjgqCFcJRMdoWeFOidk9JFFcph_Pw6FZE0MfkwAG2AzWg6yeC6cd35Sxz-RURECdOmoFpUmPftdjy3foNWqnBVf90KBQ-4GIFg7a-mpWSs62iZ8F-fJZESFT9mlsiPkvW9LfcPviHKupSaAUzyxil85JoPQWLYNHc3cBFwKmmU05bNQYhkM1OlzE3FtLYjFmXaqPSD3XWqHvMtT4D-qZhQskE7vQD52JhYyVorzO495DzqoHjDR7CzXwgbgDm30jvZDm8IJWokqsWnbwPcmxdfzO8x2Vn54YjJZjQu3ArtEyu7Qff0sglVSTCXetgEac5D3iid-tDJMtw9ByDQ6YOIXXgkGnewOugm3PfsH5d2sQCBhNL1XJPCxkJkfH-FapycPgcnuSdm8r1sKLjBeFOth137WRoKFu-gSR4c9aAeesNnGaHXMko_2EXquX7E_SxaSaoYnk7bcT2J7Eh8UM7nxQRdXaQ.0822374907', 'gus', 'pending', 0, 1798779534312);
INSERT INTO papaver.papaver_blocks VALUES ('https://shop.example', 1798693134132, 'i7ZjStUyF14ccGBj_Wm0Ur9RkX9hFQsU2mUAwBjPjfQ', 'spam.example', 'Sends spam.');
INSERT INTO papaver.papaver_browsers VALUES ('https://shop.example', 1798779534099, 'JScCnFGQQgl1XBxdl32i5gH6wx-dV05BtTVB4GSMspY', 'joined', '{"pass":{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/client.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses_AWKntVkL39D9Nfc5Nem-hw","userId":"usr_1iQvIwjS8DPqQ9bfKpQ62A"},"scopes":[]},"version":"1.0","extensions":[["operations","3"],["links","1"],["disclosures","1"]]},"sid":"sid_3nIHpBUsFsRxIjtViiqDcw","wasSignedIn":false}');
INSERT INTO papaver.papaver_browsers VALUES ('https://shop.example', 1798779534443, 'S9lgR70w2ssY-azq-hPofaOHZto0aSpUSUB3zwk_yM4', 'joined', '{"pass":{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/client.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses_xARuJB0zEFNigBQ4sAqX0A","userId":"usr_ZPskOM_o3El7LxYOTSd_ew"},"scopes":[]},"version":"1.0","extensions":[["operations","3"],["links","1"],["disclosures","1"]]},"sid":"sid_tuV93jnbvzDh2LiwWg4IhA","wasSignedIn":false}');
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798693733244, 'request:7UNRCpN_HGvfGSFHv-AxGiDuPzA0k2WQ9a927QHqAWs', NULL, 'denied', 'https://agent.example/poppy/agent/client.json', NULL, '{"query":"response_type=code&client_id=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fclient.json&redirect_uri=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fcallback&state=state_OjmaB05v_8csvxjB51Hmj9xETmDs-v6GbBZJVSM3h6M&scope=orders%3Aread+orders%3Awrite&dpop_jkt=hpkYp2-RVtm4ztUYx9qkOCPmCkCCSFrdc7pEGyoRHOw&code_challenge=frbNn01a1sU_tutK9BY1_jkfxh5QSVtCzHNIcD6LlkA&code_challenge_method=S256"}', NULL, 1, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798693193287, 'V_Y__eJfu9WasdOcSiyT0gBTvOeSR4DCzUc7fhObu6E', 'grt_zym_nbVKFBMkBTgVS04COQ', 'approved', 'https://agent.example/poppy/agent/client.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/client.json","clientName":"Agent","account":"alice","scopes":["orders:read","orders:write"],"jkt":"hpkYp2-RVtm4ztUYx9qkOCPmCkCCSFrdc7pEGyoRHOw","redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"frbNn01a1sU_tutK9BY1_jkfxh5QSVtCzHNIcD6LlkA"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798693193453, 'jcRqsvPW5K8hNeo_Cu4jgriYNYEswHbP7wtSrM8fjgs', 'grt_s5PyZIXz0fBk90ofZioMGA', 'approved', 'https://agent.example/poppy/agent/session-tokens.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/session-tokens.json","clientName":"Agent","account":"alice","scopes":["orders:read"],"redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"ey2ngzXyD_tDV6P1kH30xFEtWAFq-ETotNJJBV-u_9c"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798693734066, 'device:rrooKcE0H4do1eX3uuBOL_B-R77Nc73wnO3O5r-8Gkk', NULL, 'pending', 'https://agent.example/poppy/agent/client.json', NULL, '{"scopes":["orders:read","orders:write"]}', 'user:cGpDzCPt3uvuenTLf9h9KbqXhPnWoUKFS9jgCWeU4Ww', 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798693194077, 'lg0H4rt090itlX8wTi36myGuXnwrQNhyxsEwtfOu6Xw', 'grt_FS0NZ4QyZb8E2iHEEEEWEw', 'approved', 'app.WyJhcHBfVXc0alg4N0RIX1dtOEw0ZU9FUm9MQSIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.oqW1whWYA8SaX4dluJqPsQaAXLx5phivDlCb6FWpT9E', 'alice', '{"clientId":"app.WyJhcHBfVXc0alg4N0RIX1dtOEw0ZU9FUm9MQSIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.oqW1whWYA8SaX4dluJqPsQaAXLx5phivDlCb6FWpT9E","clientName":"App","account":"alice","scopes":["orders:read"],"resources":["https://shop.example/poppy/mcp"],"redirectUri":"https://client.example/","codeChallenge":"YyIi-s8OZQyAuJ1HCafrjTc-xp-8AOxYxVDgVNEMhdQ"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798693734164, 'request:3asGEBZ9P9ZUjIAbETOGoyffzoqzh23mgUnyx19ShbA', NULL, 'denied', 'https://agent.example/poppy/agent/client.json', NULL, '{"query":"response_type=code&client_id=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fclient.json&redirect_uri=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fcallback&state=state_O9KQ8amAsc1poQaaSajADENJ34mPY2QSPnIllqop53U&scope=orders%3Aread+orders%3Awrite&dpop_jkt=77aZxt2ue2SHwF9nu3_aOI25MdB-97NZym9rm-1FX78&code_challenge=iDx30TfdAfiI2tvCi23kkpLzyeW8LQzYWtyj9_63Ywo&code_challenge_method=S256"}', NULL, 1, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798693194178, 'V3d8KiligVWr35JEsT3oM_faonTp1QnnUcwTAhLKFyU', 'grt_n_9xoTNuirQHd2ef01sURQ', 'approved', 'https://agent.example/poppy/agent/client.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/client.json","clientName":"Agent","account":"alice","scopes":["orders:read","orders:write"],"jkt":"77aZxt2ue2SHwF9nu3_aOI25MdB-97NZym9rm-1FX78","redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"iDx30TfdAfiI2tvCi23kkpLzyeW8LQzYWtyj9_63Ywo"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798693734215, 'request:KVrV3kYCz37UhsJHWoSU4IYcm1uxDtnIEvUI3wpcLzY', NULL, 'denied', 'https://agent.example/poppy/agent/client.json', NULL, '{"query":"response_type=code&client_id=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fclient.json&redirect_uri=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fcallback&state=state_6xRPpDf4OXqwOXIVHvbWZRISFSkhWLTqD9-bIJydF_M&scope=orders%3Aread+orders%3Awrite&dpop_jkt=Mfyx3ykTlC87X9Dwri74UJk9jcnIXKdGQYI5a62l4F0&code_challenge=-E4u8goMabnW1HSKU52L0Xj0PqfQSpEpt33oYcjjFFs&code_challenge_method=S256"}', NULL, 1, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798693734264, 'request:CnwKSZDeuOZqU8upKM58eD_C4_CK_JPpKlJNgUa4XtI', NULL, 'denied', 'https://agent.example/poppy/agent/client.json', NULL, '{"query":"response_type=code&client_id=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fclient.json&redirect_uri=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fcallback&state=state_SPJv3QifAfSD5sUw20RIOI_Ryv5lqxtUIrLAmBNixe0&scope=orders%3Aread+orders%3Awrite&dpop_jkt=ZAuYJ4Z4WyrD0Hw8lZWScpqXGJ8bHgzEql5Ak3J1lSM&code_challenge=NsDOwGqcfY20D1F32jJo5AIMkVu_hfsb94l3DohZcpQ&code_challenge_method=S256"}', NULL, 1, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798693194274, 'Ugnpo6TX322TvDoCGKrX9gOa_a17KPs8FyKPKPJl344', 'grt_cBWs28wYgVNh-pImhTI3mA', 'approved', 'https://agent.example/poppy/agent/client.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/client.json","clientName":"Agent","account":"alice","scopes":["orders:read","orders:write"],"jkt":"ZAuYJ4Z4WyrD0Hw8lZWScpqXGJ8bHgzEql5Ak3J1lSM","redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"NsDOwGqcfY20D1F32jJo5AIMkVu_hfsb94l3DohZcpQ"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798693194224, 'L3_AzVcCQUd6UqNN_mF_FtFriKmJlZeTJrAWaPSVLf8', 'grt_dUKNKqiY36V4oBTxkRVu3w', 'denied', 'https://agent.example/poppy/agent/client.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/client.json","clientName":"Agent","account":"alice","scopes":["orders:read","orders:write"],"jkt":"Mfyx3ykTlC87X9Dwri74UJk9jcnIXKdGQYI5a62l4F0","redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"-E4u8goMabnW1HSKU52L0Xj0PqfQSpEpt33oYcjjFFs"}', NULL, 0, 0);
INSERT INTO papaver.papaver_companies VALUES ('https://shop.example', 'https://shop.example', 'Echo', 2592000000);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1801285133880, 'https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'alice', 'cnv_Vhb2Pi_fs6_w3wgWSRJ3BA', '{"id":"cnv_Vhb2Pi_fs6_w3wgWSRJ3BA","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_5Ek2nZYoo1DKEIBU3y8oZw","members":[{"id":"cnv_Vhb2Pi_fs6_w3wgWSRJ3BA","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{"locale":"de-CH"},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_OnsNT_H0TDgKfWNCp5Jofw', NULL, NULL);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1801285133997, 'https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', 'alice', 'cnv_33YEeFACquWubEQGlWZNsg', '{"id":"cnv_33YEeFACquWubEQGlWZNsg","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_5Ek2nZYoo1DKEIBU3y8oZw","members":[{"id":"cnv_33YEeFACquWubEQGlWZNsg","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_Aem6y3v5VGbV_kk2cCs2rA', NULL, NULL);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1801285134768, 'https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'alice', 'cnv_6cW9UCVvwBacYNM3c9tbwg', '{"id":"cnv_6cW9UCVvwBacYNM3c9tbwg","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_Dnz0AdlWlMvgXHEtUrhN3A","members":[{"id":"cnv_6cW9UCVvwBacYNM3c9tbwg","seq":7,"shown":3,"requests":2,"handoff":"pending","responder":"agent","closed":false,"context":{},"queue":[],"reported":{},"waitingSince":1798693134759}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_UWsIEa2RU2_3aY05098XDw', NULL, 1798693134759);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1801285134935, 'https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'alice', 'cnv_N3SV1r6IbhF1V_XEkautww', '{"id":"cnv_N3SV1r6IbhF1V_XEkautww","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_Dnz0AdlWlMvgXHEtUrhN3A","members":[{"id":"cnv_N3SV1r6IbhF1V_XEkautww","seq":5,"shown":3,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":[],"reported":{}},{"id":"cnv_N3SV1r6IbhF1V_XEkautww_idwx1MtGo1ym4zADGVFJuA","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_JZqO3rVniYiSKgE6IClS5Q', NULL, NULL);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1801285135082, 'https://agent.example/poppy/agent/session-tokens.json', 'usr_DNxngJrJ-72CZU2embzxlA', 'alice', 'cnv_p3PxKnfXgEnzhVyUgsI5eg', '{"id":"cnv_p3PxKnfXgEnzhVyUgsI5eg","clientId":"https://agent.example/poppy/agent/session-tokens.json","userId":"usr_DNxngJrJ-72CZU2embzxlA","members":[{"id":"cnv_p3PxKnfXgEnzhVyUgsI5eg","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read"]}}', 'v_jBTa0R408iuHE8UsvX5a-A', NULL, NULL);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1801285135204, 'https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', 'alice', 'cnv_No1GNYa7GCNQjZLp6li_rA', '{"id":"cnv_No1GNYa7GCNQjZLp6li_rA","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_Dnz0AdlWlMvgXHEtUrhN3A","members":[{"id":"cnv_No1GNYa7GCNQjZLp6li_rA","seq":3,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":["bhdeIPmpDB-x1ac4b-PhxJPyBCjZ2ZOwxNYSIPe1xWs"],"reported":{},"lease":{"id":"lease_9-SFT5XMDgQFvJW37XyIbw","until":1798693150152}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_oFQqytYLIMbfbcA4IG3UPw', 1798693150152, NULL);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693194060, '["newSessions","account","alice"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693193171, '["unverifiedRequests","fetch","unknown"]', 3);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693194410, '["requestsPerUser","https://agent.example/poppy/agent/session-tokens.json","usr_xGCRMChc6xwh20roj7M22Q"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693194069, '["unverifiedRequests","registration","unknown"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693194079, '["unverifiedRequests","keyless","unknown"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693193193, '["newSessions","unknown"]', 5);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693194098, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_1iQvIwjS8DPqQ9bfKpQ62A"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693193243, '["unverifiedRequests","page","unknown"]', 19);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693194423, '["unverifiedRequests","proposal","unknown"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693193186, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_5Ek2nZYoo1DKEIBU3y8oZw"]', 21);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693194117, '["unverifiedRequests","feedback","unknown"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693193384, '["requestsPerClient","https://agent.example/poppy/agent/session-tokens.json"]', 12);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693193391, '["requestsPerUser","https://agent.example/poppy/agent/session-tokens.json","usr_DNxngJrJ-72CZU2embzxlA"]', 9);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693194441, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_ZPskOM_o3El7LxYOTSd_ew"]', 5);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693193186, '["requestsPerClient","https://agent.example/poppy/agent/client.json"]', 54);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693194319, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_Dnz0AdlWlMvgXHEtUrhN3A"]', 18);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798693193236, '["newSignIns","unknown"]', 5);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_Vhb2Pi_fs6_w3wgWSRJ3BA', 1, 'message', '{"type":"message","message":{"id":"first","role":"user","author":{"type":"agent"},"text":"Grüße 🌺\u0000","context":{"locale":"de-CH"}}}', 1798693133843);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_Vhb2Pi_fs6_w3wgWSRJ3BA', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693133843);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_Vhb2Pi_fs6_w3wgWSRJ3BA', 3, 'message', '{"type":"message","message":{"id":"msg_HXGe_PxwrQKu-ujej6ubeg","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"first","text":"de-CH: Grüße 🌺\u0000","extensions":{}}}', 1798693133867);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_Vhb2Pi_fs6_w3wgWSRJ3BA', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693133880);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_33YEeFACquWubEQGlWZNsg', 1, 'message', '{"type":"message","message":{"id":"req_HSmSpQ29aUg3awJuhg2wmA","role":"user","author":{"type":"agent"},"text":"Pay."}}', 1798693133936);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_33YEeFACquWubEQGlWZNsg', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693133936);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_33YEeFACquWubEQGlWZNsg', 3, 'message', '{"type":"message","message":{"id":"msg_s_59cHD6s7a1csyPHd6GHQ","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"req_HSmSpQ29aUg3awJuhg2wmA","text":"Pay 9.\n\nI will do this once it is approved.","extensions":{"operations":{"operation":{"operation_id":"op_6ljODj2vpyAZsDQnvbm1eg","revision":"rev_f1Gkd-3HanIDT3OfiMROzw","summary":"Pay 9.","terms":{"amount":9},"expires_at":"2026-12-31T05:13:53.974Z"}}}}}', 1798693133981);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_33YEeFACquWubEQGlWZNsg', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693133997);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_6cW9UCVvwBacYNM3c9tbwg', 1, 'message', '{"type":"message","message":{"id":"req_nn-VrPtzasS7ppnx1mY9mQ","role":"user","author":{"type":"agent"},"text":"Hello."}}', 1798693134625);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_6cW9UCVvwBacYNM3c9tbwg', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693134625);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_6cW9UCVvwBacYNM3c9tbwg', 3, 'message', '{"type":"message","message":{"id":"msg_AME2vqGkwUOh6WFK7TMUgA","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"req_nn-VrPtzasS7ppnx1mY9mQ","text":"undefined: Hello.","extensions":{}}}', 1798693134673);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_6cW9UCVvwBacYNM3c9tbwg', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693134687);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_6cW9UCVvwBacYNM3c9tbwg', 5, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693134734);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_6cW9UCVvwBacYNM3c9tbwg', 6, 'state', '{"type":"state","working":true,"performing":false,"handoff":"pending","responder":"agent","closed":false}', 1798693134759);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_6cW9UCVvwBacYNM3c9tbwg', 7, 'working', '{"type":"working","working":false,"performing":false,"handoff":"pending","responder":"agent","closed":false}', 1798693134768);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_N3SV1r6IbhF1V_XEkautww', 1, 'message', '{"type":"message","message":{"id":"req_I1qufHchSSrpUM3w20EHOg","role":"user","author":{"type":"agent"},"text":"Hello."}}', 1798693134825);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_N3SV1r6IbhF1V_XEkautww', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693134825);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_N3SV1r6IbhF1V_XEkautww', 3, 'message', '{"type":"message","message":{"id":"msg_ZNRRIG1KgOZwTy3CaqWKMw","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"req_I1qufHchSSrpUM3w20EHOg","text":"undefined: Hello.","extensions":{}}}', 1798693134862);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_N3SV1r6IbhF1V_XEkautww', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693134873);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_N3SV1r6IbhF1V_XEkautww', 5, 'direct_opened', '{"type":"direct_opened","conversation_id":"cnv_N3SV1r6IbhF1V_XEkautww_idwx1MtGo1ym4zADGVFJuA"}', 1798693134897);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_N3SV1r6IbhF1V_XEkautww_idwx1MtGo1ym4zADGVFJuA', 1, 'message', '{"type":"message","message":{"id":"req_vJgX_BqOcsEZrgIggSXs3Q","role":"user","author":{"type":"human"},"text":"It is me."}}', 1798693134897);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_N3SV1r6IbhF1V_XEkautww_idwx1MtGo1ym4zADGVFJuA', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693134897);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_N3SV1r6IbhF1V_XEkautww_idwx1MtGo1ym4zADGVFJuA', 3, 'message', '{"type":"message","message":{"id":"msg_5OY4uDeZJKFmCCN6el3yaQ","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"req_vJgX_BqOcsEZrgIggSXs3Q","text":"undefined: It is me.","extensions":{}}}', 1798693134926);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_N3SV1r6IbhF1V_XEkautww_idwx1MtGo1ym4zADGVFJuA', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693134935);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_p3PxKnfXgEnzhVyUgsI5eg', 1, 'message', '{"type":"message","message":{"id":"draft","role":"user","author":{"type":"agent"},"text":"In a draft."}}', 1798693134980);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_p3PxKnfXgEnzhVyUgsI5eg', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693134980);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_p3PxKnfXgEnzhVyUgsI5eg', 3, 'message', '{"type":"message","message":{"id":"msg_b6sYn61unayQkpfDVCKlUw","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"draft","text":"undefined: In a draft.","extensions":{}}}', 1798693135062);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_p3PxKnfXgEnzhVyUgsI5eg', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693135082);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_No1GNYa7GCNQjZLp6li_rA', 1, 'message', '{"type":"message","message":{"id":"req_dI-Bzm-BMDK9dFvcXgv8Dw","role":"user","author":{"type":"agent"},"text":"Stall."}}', 1798693135142);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_No1GNYa7GCNQjZLp6li_rA', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798693135142);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_No1GNYa7GCNQjZLp6li_rA', 3, 'message', '{"type":"message","message":{"id":"msg_l0wLR9JDzFLSa0wEsW0KIg","role":"company","author":{"type":"agent","name":"Echo"},"as_of_request":"req_dI-Bzm-BMDK9dFvcXgv8Dw","text":"One moment.","extensions":{}}}', 1798693135187);
INSERT INTO papaver.papaver_feedback VALUES ('https://shop.example', 1798693134118, 'fbk_R9yReB7qngYcyHvYZ6Chkg', 'https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', NULL, '{"task":"Gift wrap","description":"Wrap an order."}');
INSERT INTO papaver.papaver_feedback VALUES ('https://shop.example', 1798693134130, 'fbk_B-hBWcLBhffUr6l31_nRlA', 'https://agent.example/poppy/agent/session-tokens.json', 'usr_DNxngJrJ-72CZU2embzxlA', 'alice', '{"task":"Gift wrap","description":"Wrap an order.","kind":"missing"}');
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806469133309, 'grt_zym_nbVKFBMkBTgVS04COQ', 'https://agent.example/poppy/agent/client.json', 'Agent', 'alice', NULL, 'orders:read orders:write', NULL, 'hpkYp2-RVtm4ztUYx9qkOCPmCkCCSFrdc7pEGyoRHOw', 0, 1798693133309, 0, 0, 'n_kF6h4VTrENgqv7jCG-vs_Q', 1798693133309, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806469133508, 'grt_s5PyZIXz0fBk90ofZioMGA', 'https://agent.example/poppy/agent/session-tokens.json', 'Agent', 'alice', 'usr_DNxngJrJ-72CZU2embzxlA', 'orders:read', NULL, NULL, 0, 1798693133508, 0, 0, 'n_QRKFKPXC1cDWh66ZRhZlVA', 1798693133508, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806469134081, 'grt_FS0NZ4QyZb8E2iHEEEEWEw', 'app.WyJhcHBfVXc0alg4N0RIX1dtOEw0ZU9FUm9MQSIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.oqW1whWYA8SaX4dluJqPsQaAXLx5phivDlCb6FWpT9E', 'App', 'alice', NULL, 'orders:read', '["https://shop.example/poppy/mcp"]', NULL, 1, 1798693134086, 1, 1798693194086, 'n_4mXb72DyNu7ncSO_nnhSHg', 1798693134081, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806469134188, 'grt_n_9xoTNuirQHd2ef01sURQ', 'https://agent.example/poppy/agent/client.json', 'Agent', 'alice', NULL, 'orders:read orders:write', NULL, '77aZxt2ue2SHwF9nu3_aOI25MdB-97NZym9rm-1FX78', 0, 1798693134188, 0, 0, 'n_VQuXurkbh2skJgshIqF3lQ', 1798693134188, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806469134282, 'grt_cBWs28wYgVNh-pImhTI3mA', 'https://agent.example/poppy/agent/client.json', 'Agent', 'alice', NULL, 'orders:read orders:write', NULL, 'ZAuYJ4Z4WyrD0Hw8lZWScpqXGJ8bHgzEql5Ak3J1lSM', 0, 1798693134282, 0, 0, 'n_0y5eE0h-A26ysaSziXYK_Q', 1798693134282, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806469134233, 'grt_dUKNKqiY36V4oBTxkRVu3w', 'https://agent.example/poppy/agent/client.json', 'Agent', 'alice', NULL, 'orders:read orders:write', NULL, 'Mfyx3ykTlC87X9Dwri74UJk9jcnIXKdGQYI5a62l4F0', 0, 1798693134233, 0, 0, 'n_BlkZX5NN2nx3hXd090TRlA', 1798693134233, 1798693134292);
INSERT INTO papaver.papaver_migrations VALUES (1);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798694033554, 'op_snba1_V6sBMk67eS1ICitQ', 'https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', NULL, 'alice', 'openapi', 'pay_pending', 'rev_7faZ4qp9hNadzFFAwNifCg', '{"input":{"amount":1},"summary":"Pay 1.","terms":{"amount":1},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798780433554);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798694033574, 'op_3-uD4yIBdPKvMYQoc0yrhQ', 'https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', NULL, 'alice', 'openapi', 'pay_settled', 'rev_gyKoI0gDdk-OW6ZsWZY-6A', '{"input":{"amount":2},"summary":"Pay 2.","terms":{"amount":2},"basis":{"price":1}}', 'settled', '{"operation_id":"op_3-uD4yIBdPKvMYQoc0yrhQ","revision":"rev_gyKoI0gDdk-OW6ZsWZY-6A","approver":"user","approved_at":1798693133,"reference":"apr_6cZb6MgpOGdiomXKwlM-EA"}', NULL, NULL, NULL, 1798693133642, NULL, '{"kind":"done","result":{"account":"alice","paid":2}}', 1801286033574);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798694033667, 'op_E0orTKeEP97wtwrk-oJiPw', 'https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', NULL, 'alice', 'openapi', 'pay_rejected', 'rev_rf_c1kqx4vQbsq3seROdwA', '{"input":{"amount":5},"summary":"Pay 5.","terms":{"amount":5},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798780433667);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798694033741, 'op_Hs9JG82LxjpPlWX3NTyNNw', 'https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', NULL, 'alice', 'openapi', 'pay_standing', 'rev_IfN2FTSDqvhTr4YMedWEbA', '{"input":{"amount":6},"summary":"Pay 6.","terms":{"amount":6},"basis":{"price":1}}', 'settled', '{"operation_id":"op_Hs9JG82LxjpPlWX3NTyNNw","revision":"rev_IfN2FTSDqvhTr4YMedWEbA","approver":"agent","approved_at":1798693133,"reference":"apr_ws1aA8GL8bxc8nhn2j_3Dg"}', NULL, NULL, NULL, 1798693133778, NULL, '{"kind":"done","result":{"account":"alice","paid":6}}', 1801286033741);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798694033590, 'op_BayetvPalBQypDeWCPty-A', 'https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', NULL, 'alice', 'openapi', 'pay_unheard', 'rev_Tgu5fQn1RMq4LBLZGFomyQ', '{"input":{"amount":3},"summary":"Pay 3.","terms":{"amount":3},"basis":{"price":1}}', 'settled', '{"operation_id":"op_BayetvPalBQypDeWCPty-A","revision":"rev_Tgu5fQn1RMq4LBLZGFomyQ","approver":"user","approved_at":1798693133,"reference":"apr_rR4hH0SKT5EqhNydNeu62A"}', NULL, NULL, NULL, 1798693133809, NULL, '{"kind":"done","result":{"account":"alice","paid":3}}', 1801286033590);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798694033974, 'op_6ljODj2vpyAZsDQnvbm1eg', 'https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', NULL, 'alice', 'conversation cnv_33YEeFACquWubEQGlWZNsg', 'pay_pending', 'rev_f1Gkd-3HanIDT3OfiMROzw', '{"input":{"amount":9},"summary":"Pay 9.","terms":{"amount":9},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798780433974);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798694033608, 'op_anDRuVX8zs4HhVHINEAZpw', 'https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', NULL, 'alice', 'openapi', 'pay_unknown', 'rev_em9n_3JQ2VjAhcxFHMtxLw', '{"input":{"amount":4},"summary":"Pay 4.","terms":{"amount":4},"basis":{"price":1}}', 'unknown', '{"operation_id":"op_anDRuVX8zs4HhVHINEAZpw","revision":"rev_em9n_3JQ2VjAhcxFHMtxLw","approver":"user","approved_at":1798693133,"reference":"apr_8Nz5JZTC6X0S3hLDKFT5ag"}', NULL, NULL, NULL, 1798693133829, 1798693194145, NULL, NULL);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798694034324, 'op_AvzA2-4JyIVkQX7wKcVhdQ', 'https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', NULL, 'alice', 'openapi', 'pay_unheard', 'rev_E_azXU54lY375v3fCWJGYQ', '{"input":{"amount":13},"summary":"Pay 13.","terms":{"amount":13},"basis":{"price":1}}', 'settled', '{"operation_id":"op_AvzA2-4JyIVkQX7wKcVhdQ","revision":"rev_E_azXU54lY375v3fCWJGYQ","approver":"user","approved_at":1798693134,"reference":"apr_UA_OiVTmRyWVuqazlS4LRQ"}', NULL, NULL, NULL, 1798693134339, NULL, '{"kind":"refused","status":422,"code":"no_funds","message":"The card is empty.","operationId":"op_AvzA2-4JyIVkQX7wKcVhdQ"}', 1801286034324);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798694034352, 'op_PGcnQQ_XJ2q0PUzlZmFHoQ', 'https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', NULL, 'alice', 'openapi', 'pay_settled', 'rev_jyc1F6RgywKazbRp8j_bWQ', '{"input":{"amount":14},"summary":"Pay 14.","terms":{"amount":14},"basis":{"price":1},"declined":{"user":{"reason":"Too much."}}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798780434352);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798694034383, 'op_sGIbrnkKr3vRA9ngbZR-kg', 'https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', NULL, 'alice', 'page', 'pay_confirmed', 'rev_dUxx8xqa8JIGQHE-8cAbmA', '{"input":{"amount":7},"summary":"Pay 7.","terms":{"amount":7},"basis":{"price":1}}', 'proposed', NULL, NULL, '{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/client.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses_wo_ZfgwXdIoJjdRp4hwObQ","userId":"usr_Dnz0AdlWlMvgXHEtUrhN3A"},"account":"alice","scopes":["orders:read","orders:write"]},"grantId":"grt_n_9xoTNuirQHd2ef01sURQ"}', 'ufJ17iV_Rcv-dW3BQNNx4384gBAPN1tdFb2k1eogJx0', NULL, NULL, NULL, 1798780434383);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798694034424, 'op_k2IoXCH2aBFGxKoxFv14Jg', 'https://agent.example/poppy/agent/session-tokens.json', 'usr_xGCRMChc6xwh20roj7M22Q', 'ses02_abRiM2NN_uJQabACk3i16g', NULL, 'endpoint', 'pay_guest', 'rev_kReZ0Jj6hDZHbyO1zhQKmA', '{"input":{"amount":8},"summary":"Pay 8.","terms":{"amount":8},"basis":{"price":1},"number":1}', 'proposed', NULL, NULL, '{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/session-tokens.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses02_abRiM2NN_uJQabACk3i16g","userId":"usr_xGCRMChc6xwh20roj7M22Q"},"scopes":[]},"proposedIn":"ses02_abRiM2NN_uJQabACk3i16g"}', 'ddyu0zLVGAOVbcRrvq4rlxXwWFlIhOZ50s1W7aWVXmk', NULL, NULL, NULL, 1798780434424);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798694034461, 'op_LU_QMAJR1OcRs4IKUMXSCw', 'https://agent.example/poppy/agent/client.json', 'usr_ZPskOM_o3El7LxYOTSd_ew', NULL, NULL, 'website', 'pay_guest', 'rev_1ZZ0K4WDXdTYnfb6_jvKPQ', '{"input":{"amount":11},"summary":"Pay 11.","terms":{"amount":11},"basis":{"price":1}}', 'proposed', '{"operation_id":"op_LU_QMAJR1OcRs4IKUMXSCw","revision":"rev_1ZZ0K4WDXdTYnfb6_jvKPQ","approver":"user","approved_at":1798693134,"reference":"apr_viKXCEIhTiDIO4JKh8h3PQ"}', 1798693134611, NULL, NULL, NULL, NULL, NULL, 1798780434461);
INSERT INTO papaver.papaver_provider_tokens VALUES ('https://shop.example', 'alice', 'v_3BEyDGi--0ZW2Rp-8AOmIA', 'USy9bYLI5MzKuMZi.vahm5YoQ8nWqUJ8rLQ2LnwwNubgivWONXIaEOdphD9yhck8gp00djqPz9BKEJ_SEENaqYcKw6wDuoD-yRfimN3erXrp0h8uVnAszqOlEyia_Gd7ljHIDhTN0eWwmFRKwNXUtmJQTkevTnSfBw8e1iFmIjYy7.1788063252', 0, 1798694633262);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806469200000, 'CXuQezqgFcVMZYd_5dL2P5xfVZLE6u--jLRjiXc-WAM', 'grt_zym_nbVKFBMkBTgVS04COQ', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806469200000, 'Bb-wM9R9ejiqLkeh39dg0t3HPmQxeSvxcWe8J2euzUU', 'grt_s5PyZIXz0fBk90ofZioMGA', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806469200000, '1avQjDlCPOGrAJB8OfyUtkfb3PNNgGsemCClQoIXO0E', 'grt_FS0NZ4QyZb8E2iHEEEEWEw', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806469200000, 'ZwquT94h_2-gOV3BTwHoUa8x-YldzlosX3lR5Sx3vIc', 'grt_FS0NZ4QyZb8E2iHEEEEWEw', 1);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806469200000, 'tUkNFUkAUPwjCz5oiu9UMFXNUo9KCdX6O7_VW6AccYE', 'grt_n_9xoTNuirQHd2ef01sURQ', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806469200000, '33sXBV2AxhSDaXxwmITANGznYMo6u4iRE3-ZM9mET1Y', 'grt_dUKNKqiY36V4oBTxkRVu3w', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806469200000, 'MrbqKhFlXnNeiyEY65DU4FNgUCUr6yRIO4-slyFjVyQ', 'grt_cBWs28wYgVNh-pImhTI3mA', 0);
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'Dx7H9gJShItEf24FjLhSw5vqIATiteyYtyToraSGS-Y');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'brDZCE9aF9rrcC6FW0dmU-9RzLE--e7yJEeOQDHNILc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'vBsJIlG9uINsmpDpqKnPMdzKVhUTgPsgIB3tddIVrSA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, '7UyVenr4_IKJATzL_lo2FpjGL4m-E0HdhFLmlTaEJpU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'iKK20Mpoiid7uyBf2EDddw6P-gs-Oz1TVrTvv5AwSu4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'l1nniDqv5yQJuhei2H0qswH6WHwfcP6DE_f61zsnxQI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'krvTCy4d_SpfiUNfXAkYzz_jwzZjLdiqaTeEm4mk9Rw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'hgQdM3s6UvgoANfu1HTI485NChpD7IwiyATdyPkjtJY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'DbL4gK_J63AJCNezY47mG0TyRtlSrRq_xRxsQPntrNI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'Wtw3pwvEDN7DziEmWW9jjlLTVcFNDU0ycxfUhgp2Q5Y');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, '6eWcqQMYXfA3yZi877DcBmTWBs9y__g6vTzuNMqYt1o');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'S554STHtMRqCHR9GS9hlU9CV9Kx7A9OcSCEsVt6lIh8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'r5qsWXjjpPMPDzJ83A5PmjutZNe9aFOYyEX380Wai-8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'r3EsjXSPV5lu6IxWcsfWE_jyrt9If3-LfGe0Zplt8mY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'iIbO-9895bI_GzODOGgZJ1kmgXnMFwT-XuQbHoQ6spI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, '6Qp7762QOzWcN5QlNVQ5FgBSmcmzPmTURsaigtPM5nw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'epAt-2IOKyVtUQndAmbwID8AeCJ6TCSeNJJkoTLpJHE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'zs3rBrQbaHqUqa9lLfRX-LcZNZ09srugwur4d51vIig');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'vAbfmnDjV3_9gkFKdsqSn10XyFNwsWrZRLbicrTMvrQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'nCqK3gzjCB3XYumB9aiLsvQXkHv09QEouleeXPeWmgk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, '0Yc7WC_PbzDcZNswhXzWyQGZKwj_Xsm-0_4GZUs-2Uk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'Mc8gpCONic3R8I9NibRs3E0SQojc0lz-j5dskYv3fHQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'xm8ZCNcwOW6GsDorj35xRRTuQ2uUdIv1AzCs-t95-_4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, '7UcetGR5WzLTOkMMhFFlOMb0446IcBQ7xR-AuQiDy4c');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'EWH84d6NMpB4PB_Moul4uRBtYNibSu4IL5rbkfRmCPU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'IEtQiKvI5LhhF1vdn86B-ud7zZ5kGBRopKfbT5WYqNM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, '4YKO5-t8Ksr0Fw735yH7e3pB3Ddn0hO-TAFskdYeBCE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'Xa8EE2r3Agu9W4NBCadNCFBD39eQ3Xg1j6s_xDIwVI8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'efSmqXAYCQ5Sa212AoYuMK3LYqVW5F005UysrT1nST8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, '76QwPivbY9dMsHg12MjbUFqs84dbvTZPlVvUe5OC_gk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'x-IT05QqVumxqKN0TN0kXoqNnPnCdxNMOV-2fmNKBec');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'xNOqSRhzyrY35E8p7T_E765bK6dboVYxNzuKHHbWAiI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'kQ0-mSRkIqkakF8_UxVR3eokii1TG9Ch1FYHBTTJJLI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'yLml9jB1YKzPNbAmeHVRNHIANXYa7uwSq6RU4Rifa3Y');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'NyolPrYxeTKcVh_z8ixs7zlZU0zDpeH3XdDMmEVzuko');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'iQ33Zf8eRbk4lNpipDVTQUsD1SyZ7JqDPM3qag65RFA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'yHbtG6hK5VcgVwZjw-E5moSbIuX0i70QhwvJ7R6d_0s');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'dIaKfR_ZNkxoNc3stAIyA5CH8tSTmG9ZzqGVCTcp2gw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'A6kuYiOn4cPiGnMooLrerDf0zwSxyBQqTlFZ1xXohsk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'vxlsShN6wfUZj4IoHDAEgwrXIYIesSa6AmgsG14GbZc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, '5NCkkpWsJB1YP8L5iBPoli3-h4l2beWNUu9CQAlTjKk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'yL8Bz2ujFXpdmuGMCX9n8EAGhzHeIzkV6yGMuV8EPeU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'mfEVI0a-5SILeiNeGkjmB3wC9p-jRSQMQS71MEH4Op8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693223000, 'sSIS1m3qXL3TNqfxy-J_GOOjMhRrK6v0IkbNu-FArUE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, '_w56dpaJEvMRRRzeTTkfEa_fqwaHEn_YW1ylwVL6_VM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'Cy3itfYZLzxLN61oZ67AmVgSLj-6YGyAeXo5y0aRhtk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'xFc32kUALGmWTs15tnKOpsVtPFOpHGylWDo_j-i9oOM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'kfBexxD4ZB875T_Gs_kuTdxgz6apKUq5T7M-WGLdznQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'DvGMlbFvQ037QuxSr_l_c-ZHKVDkdmyLw-tZyz8Eb-M');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'm1P7iN95UpXIWubCF-r-KErjzNyTEXsnFDVbTk94wYs');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'eH1KxeArl7WJUqEcl-M4aZyBPPAF_um5JtgREE0vDGg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'FetjpxEHufw3NgC9efwAEgzkS0_w6uoiKt87d--kjTo');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, '2syBYNsHsKE-u_V80DSGjCx8Qvk060-BqlRMzb7Fvck');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'Yem1rQA8PGIIEOFM1dG2v_0Cv1avgpATfcdssxUfQkU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'rtlNhZNcVF--4OKwtfmHhSkBTNTyJSunoiCuT2iGwzk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'OZaZTUcq5MpUxVVvH4fRU1FEzM-W7X0cVGzITnSjz-o');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'r5d-ooS_8YBqot9PKaEzcs2VF_noCbcfRqsqmqpcQJc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'EgQT9CpJ5n6ZuCfRwsK6xOfHTaEU6ksPSr_juvpvFkA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'gLEiA7AwnCNQAbauuo9rGeKrxQE1t_22XyStEtsphb4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'r3vq7Acigmz2Bnx5Sfe4MEhAQ1SMx8q4VL1qIgpk7xE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'Vr_IQOxLkiQK7jwdKXlK58ikHuFtgYsve6rZThqEciM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'r9goqkgtfTp763MfvvIgltA8uZlzdDt7K6D6iRd_jxQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'WvtjFbfaKn1tjkNFEjt9VOMfwr8xQoQNV3jrWxM8Wdw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'rBp4H-9wsjaK9b5hkPn8W-GUW954pCqnpnA7r_iVzF0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'RQRGZ2Q9NCyB3bX0XMDmD4jGg1nAbGtNPFYlG68JzXs');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'mpgXqUvqXEzQl_d-FvwW1cEiGKNq33MZFdJ1eivJyx8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'XM6xAF33LSon_maKi699yllDezCUMmgtT0nZDIH46Co');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, '6vnMtWqPR5SN9Z9ml5VkkauQ9ClesBpnyvME0KsV7oc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'yT9iKINSkDsanEK3Mz9chSgNAqU3ozUB6HEFdU0oMuo');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'q6kCljFJRFDdRbk0p-Mcq8Sg4EGRLw6LRAsjFjSNFVM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'p3AOdn-l-e4gXWTyjryPMu5zpi1JCv68GjJ7hyCuDL4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'jEXU_YCz8TPkR61UZa5gbf8Sc1N56-sx6DogMaBxcHY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'MKcu1YE-2xfuvrm-tBOWakves9GR9C6GLIs02IScRdM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'JfOEUppDN4PdQMYGjn9j6oooJRCcbf4wtIrxBNxH1CU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'zxMdcAR8pXa3xK9SkGVZ6O1X0C0Vi94JEIrVX0FUqt0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'G6EwovGJbsxMpF4oUfaNfEhGouqw419DITTi4qo07dM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'XbLFFfAXzNulC8v6qE6Lm4XiHt78YRF2u8jaxZUTRLg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'iYJjsGHtySIDXOxVaq4IHgbwubeX0Alq-jaXJlfU9ro');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'lZ9_kMSTr-XdrrqwlzRRQp08P4-dUVWU518lgcx-4Fo');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'FzKhe8IXeHscarfNrQfLlqxHXnsXo9gFvQOSl2K0qtU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'AaLBLgku9YSZ4hi8YzUwKd6eyUVpvg9-zBEBBceiftU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'DLDAV3qYe2TeAgX2Hq3BN10Z6TwG_w4Z4MKUe7p0KQo');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'Ojr-rQ2c8NRvvU9FzP2ruC14OxpAC_TFToRGDu8_L1s');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'TMc0bXk03PlcQDz8nHQY6oO36Bdkbuv8bUX1X1sHPq4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'fm21xKGuJx4iZGPdZglNJDbZkljiXovBn-PakEGhxnk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'l5xCqmaJkQkE3fsWV6CWSFbJWMFk7kDyAXHJGgKJ2vQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'TTFGYddvKHDTINQuXPXVaN19AO-dElciSpBCl-xIX0o');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'jGjZJj1blFhzTGoOlkVkpEpp5C4lWZr85BMs87AJWo0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'VLjc0w64mIYqjCVLsC8oYZsGBvTR5_JssyINsjeVLrU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'H0d3dVlkgxZ7_Q0rdaG643zyZwkK1B7tgug8Q4aD7Ss');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'NpNAJq1aX3fI5IfcB4SitNX7ogqVenYv9AoWVTsC70I');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'dkZLn-XJKxIP4h3U69_miZz2o3seE2Fwij527H9GYKg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'BC7TjIqKQJE0i_rAG2ut81-MMpMTGMrqBQgBICn3kw4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'KOwx9wKg7Pdy__QPVLFMPMXKXeIT5vtLinCgH8N2b1c');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693225000, '4Tdtyjsl6Se8jxI-mxgVDM-meYLYoMihUp4tRwdfHcg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693225000, 'M9IpPsHvGXE29Spbe7Fwf27avMXRJsoUUNuJjCQk148');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693225000, 'SPCDzfyIKw-fj-6-hXtYplXVvJrVcg-MRUM1fkSdZeg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693225000, '5Htrw1dYqTklgo0HVzvMLlZtYtuMxi5ENz5ObU0Al48');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'HFuiVW2bK6aetofhlUHYZg7NH8coFVMoHa7IcedFAhE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'XGuxlxV6DzmfQTJ3mq4-Tmvo9YI-F4zCmkldlDlTTUk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'iYdIJyjdRkgfazWCzqBSHWPnbrJ8Y_yYn7eZzGOx-Uw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'zspiTrTHLJ8CA0Ym8_usWU0dHPQ1kqeIfM8B-To5N58');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, '5hyjYo9qGdywAeVu1onBq5SNAMDm816iAvw2knd5EEU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, '85m_OaUUFLUplIaKzjBmMYa4BTOROn3N6mA7EZV2ZEA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'LMN4_A4jYLFcs4D5hb53EkUVj8vMHy6qqbEpO8j02Ok');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'BhlqOQ9wcdVZHUqvjiXy3edlsmS5z8Qyy43ZwM8s770');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'JmznnuykTRSDbVBQYiE8nUPsnLaDwcdjcv33U1LzQHg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'kbcyH2L0YARfgGmao5mpDc8ksYr-WF71v-jG0DrTS5o');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, '2xCsoWpM9COlgG6_QKT_2aKGu0P4ewh0lbwwvOBKeH4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, 'PXes97x0SIDIJg252tBPjDCsl24j16oYUJ-Ja-Occ_s');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693224000, '7-BtbTgqlLGTidtBRlxbgSWQr55JXRJCwL3hx6M_93g');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693225000, 'e36Jiv4dHQWbHPI0djMawhXzVvfU0c27ll6aoLcDr9A');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798693225000, 'rZrckdqmuUGN8V3IvwkAKC0adaTQ2KrSY0m4IECqZcw');
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_N3SV1r6IbhF1V_XEkautww_idwx1MtGo1ym4zADGVFJuA', 'Y9fTrjYz0Xffu51dOlBqxhvpfwaYKnZYbcbE8UvOsJQ', 'cnv_N3SV1r6IbhF1V_XEkautww', 'CZ3WHA-fQpcHBxjD5m7maRW44URCuJpZZ6Ch25A3ioc', 'v_4J2GRZtak_TPkakcfrh8jA', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_Vhb2Pi_fs6_w3wgWSRJ3BA', 'wSNJjOPzIuVXXlHZQUT0tS3aiZmA4_S8eICmNYKsOjs', 'cnv_Vhb2Pi_fs6_w3wgWSRJ3BA', 'zGH_T-zxr-cYCCZH5y6lD3qqDhIWzPZcLMO3DRSnxZA', 'v_vrep42iaxMkIjJ5BVtXW9w', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_6cW9UCVvwBacYNM3c9tbwg', '-D1nIdsBLqb9aC7DYNrQIz3YMvDo35kP8v1AWcsd7_Y', 'cnv_6cW9UCVvwBacYNM3c9tbwg', 'iFoiec8obmivoUSdzeh4b5ie9_ZaphFUl8muO4BZzEc', 'v_cEIMf22YgmH8XD5_9LcQiQ', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_33YEeFACquWubEQGlWZNsg', '4_VQgbusNZacQMdTIsytm3LXDyUTnBJQzY8rILRYxgg', 'cnv_33YEeFACquWubEQGlWZNsg', 'luA8wxLHJY3r4tOSeG9_2m3wPMQze5HDyy9uAX2pXT8', 'v_l9WBzX6hasUMN978MlDJLg', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_6cW9UCVvwBacYNM3c9tbwg', 'e6QYAU5BQarAZNPCdm8XD_NMRVEuVRD95xyXuqjqSbE', 'cnv_6cW9UCVvwBacYNM3c9tbwg', 'C7DByYrRNxJSlaxz51C5lk3LHarkl3x4nvFKK1ESJZM', 'v_3cAQQJdRZ9pW7l-c248Sjg', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_No1GNYa7GCNQjZLp6li_rA', 'bhdeIPmpDB-x1ac4b-PhxJPyBCjZ2ZOwxNYSIPe1xWs', 'cnv_No1GNYa7GCNQjZLp6li_rA', 't_JP-zxMzruMxnqRQFbGAfMkPufHLfV4VGB4Yf-EIms', 'v_iwiIAflapMy4rf17Y7fq1w', '{"action":"reply","id":"req_dI-Bzm-BMDK9dFvcXgv8Dw","pass":{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/client.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses_wo_ZfgwXdIoJjdRp4hwObQ","userId":"usr_Dnz0AdlWlMvgXHEtUrhN3A"},"account":"alice","scopes":["orders:read","orders:write"]},"version":"1.0","extensions":[["operations","3"],["links","1"],["disclosures","1"]],"grantId":"grt_n_9xoTNuirQHd2ef01sURQ"},"messageSeq":1,"runs":1,"journal":[{"step":"say One moment.","said":"One moment."},{"step":"change note RBNvo1WzZ4oRRq0W9-hknpT7T8If536DEMBg9hyq_4o","result":{"status":"done","result":{"noted":true}}}]}', NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_N3SV1r6IbhF1V_XEkautww', 'UbbDXxelI9glWaaO52jFnAJap0ouYU2dZpIAkjD4G58', 'cnv_N3SV1r6IbhF1V_XEkautww', 'Qk_oeOA8IS3a_4lP1PGbAmWZb5PvyxmNzyk26ebR3OQ', 'v_X2PzATe4vdSITJMSkKnXuw', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_p3PxKnfXgEnzhVyUgsI5eg', 'ckwlW-m-dpcbnmXaTyaXC8HRDvcPec1g2ivj0jwm4sA', 'cnv_p3PxKnfXgEnzhVyUgsI5eg', 'U2RqWRaCAiaV5AisLjfihIKWHj8xe5HI8GzQgEdnD_4', 'v_f8Pqx2-JWHEv9lBkxHJkpQ', NULL, '{"version":"0.2","body":{"conversation_id":"cnv_p3PxKnfXgEnzhVyUgsI5eg","status":"working","responder":"agent"}}');
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798696733394, 'M28BsbOX8buYUNaClIzYHByjRp4S9nEwCncfFkFhyQM', NULL, 'ses02_3BohrEF8wRzA49oQcRWpLA', '', 'https://shop.example/poppy/v0.2/mcp', NULL);
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798696733490, 'Gl7fFoU5-i5hWVi0ZgsuLABbZP4n94vCqUBiDLhUaHQ', NULL, 'ses02_3BohrEF8wRzA49oQcRWpLA', '', NULL, 'n3Vd6pMau0ZwcFiTEd5pjTBOsrQ9R5gnEk9yBrICyzI');
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798696733512, 'EGfvwZ9u1c-olPQnWR1VrAxDVhCyk609V-iAkO1BdJ4', 'grt_s5PyZIXz0fBk90ofZioMGA', 'ses02_3BohrEF8wRzA49oQcRWpLA', 'orders:read', NULL, 'n3Vd6pMau0ZwcFiTEd5pjTBOsrQ9R5gnEk9yBrICyzI');
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798696734412, 'IsGYTQUaYeegyjhOyRK2ZSvJgS6P_bLC_yWrsDOXmZs', NULL, 'ses02_abRiM2NN_uJQabACk3i16g', '', NULL, 'fahf8H8WW67TVj7xcpW-EtwqYD-tQ0C0VG2gX3JSOj8');
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798779533512, 'https://agent.example/poppy/agent/session-tokens.json', 'usr_DNxngJrJ-72CZU2embzxlA', 'ses02_3BohrEF8wRzA49oQcRWpLA', 'ses02_3BohrEF8wRzA49oQcRWpLA', NULL, 'alice', 'grt_s5PyZIXz0fBk90ofZioMGA');
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798779533552, 'https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', ' sid_liCYQCC8zs6oSkgfW4Yu4Q', 'ses_yLVfKm6ULHYeOryrhgIHAA', NULL, 'alice', NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798779534059, 'https://agent.example/poppy/agent/client.json', 'usr_5Ek2nZYoo1DKEIBU3y8oZw', ' sid_FrntjJpJ76h-e7FTCE5qgA', 'ses_i59ALbbEHdqusVGzxeZxpw', 'agt_aRbNJmFwWr8oZtrOEeKmTA', 'alice', NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798779534099, 'https://agent.example/poppy/agent/client.json', 'usr_1iQvIwjS8DPqQ9bfKpQ62A', ' sid_3nIHpBUsFsRxIjtViiqDcw', 'ses_AWKntVkL39D9Nfc5Nem-hw', NULL, NULL, NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798779534322, 'https://agent.example/poppy/agent/client.json', 'usr_Dnz0AdlWlMvgXHEtUrhN3A', ' sid_M3HWEiP4Zp0BRr6YBs1_vg', 'ses_wo_ZfgwXdIoJjdRp4hwObQ', NULL, 'alice', NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798779534412, 'https://agent.example/poppy/agent/session-tokens.json', 'usr_xGCRMChc6xwh20roj7M22Q', 'ses02_abRiM2NN_uJQabACk3i16g', 'ses02_abRiM2NN_uJQabACk3i16g', NULL, NULL, NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798779534443, 'https://agent.example/poppy/agent/client.json', 'usr_ZPskOM_o3El7LxYOTSd_ew', ' sid_tuV93jnbvzDh2LiwWg4IhA', 'ses_xARuJB0zEFNigBQ4sAqX0A', NULL, NULL, NULL);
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
