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
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798293725184, 'MTJHzZID87pkii942hp8JUVdsQApNYz4XDUZt79KId8', 'grt_bRbgRqOCgeMxvafXXZCV4g', 'orders:read orders:write', NULL, 'M48NuEPHKKSKWq2XMIXAfKsjzEyOn8XMM6w8d2d1MrE');
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798293725613, 'OZiq92DCFIOAWuALRXOOh3q0WF2-4qkvfALhmsBhyTM', 'grt_IZIgeiAAFYzLDpU0xfprcQ', 'orders:read', 'https://shop.example/poppy/mcp', NULL);
INSERT INTO papaver.papaver_agent_agent_ids VALUES ('https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'travel', 'agt_lyC01KUZhSMxwrXITzevzQ');
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_Tev5LVS_UmBwRAY6CvVkRQ', '_zLXeRdA2le6Z9LR.Or_piiUoecs0PIJx3Y7afdZIR3dmmCos22bxi6T4ZHWeLpeQFcF1CzgsbUineLUkb6qZl0j5fVu3t7DWlWPSAU5n5v2ok1moHD4Y94-rJwDs8lsv4OJV_C__WPOQJlE0K42dgpgmimN9s7DyMKO983Lx7VPOmJkymhlpCqXll5j3P_qav0bBteBpz43YYUjJqPZv_VV5I9ajLQzCdt_ZiLuOX9jMseI2saW3G8ffaEOn8rMZI9UtWm3wgT3ggRgk7ivcqX2CwE-9hlDP9pXAlkbY1GePV5reaBRAoT2W1-XqpQcXo0Ot2EV6X2zHXKtrEFtvBxUHWnkj3uGJHigefNY_fbJXmeiqNdKMaG62ZSJf_ZoGzJ_0HexnZPtfqYTwQgEEm_C_szLjtbMgKSZzcAppGG_2HONilsCd5jPW21qfw4AOPNr2AjkEUOLOwFRCSUYjV6Pa5bGC_pXk4zYfSmbGxS9V7L34CX3sWtAJkFMtOVV0xWW8g4oyNuy5Sh3uXvNxMMI-VKsFYUOTMcAj6w2jtnKA4UbHI5Vs6or4L-dcYWJI1eqxR5u0L52gkoVErWhNtUsMse1sZwwst0fN90pZhqLCG0Httn1JoO306LLf115XOFpPs4mMaejvAqQ0Gtk6KGdq2DE7a9nX_EODR6a0oeXNEEFfZNJKV-Gw2t13HMidzwvJQ3RXfbcWmwHYGfmHayrfFMZnvyWK0QVfVKDkQCqGgBj6D0zS2JnlSF2tZti1hR1wpZMDXzlBlvMMqEg0K3EJD9oRqc-2WI0MIx-FJfr9d1n49XYW3SPGiqCN3VMgPE6zHYlehGLkOCypnMs2xUErGPOr4ggcV03yE6xY8tmFPVh-D2fEuExvVu2XVUAttCdoE6sxlmry-z8ocm2k9sXZ_OoBykbwc0n3koLheA.0822374907', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', NULL, 0, 'pay_pending', 'pending', 1798290125322, NULL, 1800882125322);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_UKx8bGQcX9lzZOjBmPkmJQ', 'pRaGchUzPVEfOMTE.9ySQFw_vcbIAFwoQaZ0nzzIw4rm0iyNhYrQqpeIULFoaYWWyIv_mTXvVXGP7lMBvM6tbNFQjj5upByoF-vZnqBH4HwD3hU7xI2oh1mL_I6tm4EgUv7-wfmisdQtcwCHWoewwPn_wTE8ARPFfOnxd6rpAr5vE-9hbst6ww2wtU6C3NEOPzxgE-ZSovdE0pn7IIvu4xaeuDEDOZ_VAZTZx4JowMbR5YoxhxC-5hfUjQU-gdaaJy6r5BKLA0nzcVHrTJf4wND5UIjuVW1oqS94H1gERMt2-hH0xgCmDeHQIAp5l4_8x9bFRta_kz4treOrcrPYj4_2zE5lro5Q7Xf6rWWlBjqtmlgRZu8DWnRy1BcOl27W5mzGHpsWGmjETGOhCF50Z9YK9eJeecLSfVA7gm4hkX9B7mEbSrMGL2GIZ9Y5xnWwxWp3bxgpSfl29J4TqUV4M1uCZDV6VjrzccuQ5ZWBOYb7E3uYgtV2z3PcWulPJD7jDZT5ll00DiN-APMWsSOX_Dad7aL7QuFk5kqCzMb1aCJ_F5EwUSBDmBy8i8U1GBbhQSfabc0gOBye2riNOjWZSSFwsQkRUMOR6sd1vZqlz2yLPuDK6mcRoNXQWxNHes-X1asaWLNxYvLdiBCNUa797EQ4zDE1AotY7momUIXB8YCso3Rw4n17m0UconOcTCcx1SGyOpKMrGpoN3XydUXLkOPVpIB4-KBLRaFFgIzGxQzJGnUhs1LPcaBvZ4pAbCKBSXSa9lUnS9HnOPLnJ19Sh-3SqMZTaSEhjoGceI8ILVgrT5oa7EwI_KvPopUBVfjJa073d5LFICBRuNe99V7YFzXlJoaUw5MpwH3pQ3VlYJneIrlhfKt7TazGBpv9TjYFyMeiiMJOYKgdNSKyjs5eSXW9e32dfksvIShWs7dYGmcVVcjJr7iXi_5DCEWqAgz8Dg7Bn_Wrq_V_J_ScqFgDji6T0ierM-GEBxAzGoGNYd8hfmPesHCKDernMhguBXiKT2w3C02S3qCbo046iDP6wPyyYzRz3iLv2ZBMwTigMIhOfrZavr9KuO_rDkwpKAFAeLMtJEia9VonBI94ytMyii4wOBLLG0lp0jvHSwHTMpNBpJlAoH62bNnPFc0JsLsKrFq1yy4TeUiEHj661L1FkUTxPtnMbBtggf9eG4WD2M9pGADwjy4ES62vz.0822374907', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'lease_AuBoVttcwD6lGSIjVBweYw', 0, 'pay_settled', 'settled', 1798290125332, 1798290125354, 1861362125364);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_JEDOdoUbiUAZKNxlgiwInw', 'Ogi2Buzyv6YDUUzX.INebQT7C6cclVC_-ARfKMRFJxhhop8NwoMeJEp1OWgntDK3Gk_T8wvas99vV_fSBXcMf_Xu7vogHk82mhmXe8uPVYdE5mbhIYDcco0QrlHIHc2t4cTA9q3Vf8k65WPYmNtjvsXt_UZA4FQWZivKe8kJNeu7h_hJjpR6_TnPJkmMkPoRi8Im5ZDLyff_2pMov7d_Kle9qJPKvR7fR23KdnuyAgSlc1Zk37loS4o55dP8YqZxrASJSxB5SZYKSnlT4DOG1KynTl8yHxfjPoUoth_V-O-UFXOownk7QCoeHpBZVFRdokZpLpRhD_lAqqzxng5lgWmTnoZjnYAnMMRNbd6RubbSAWGgYiGL16qrQ7CQqrgJneqG0cZji6JnoZ_DeV5VkBMxGkXTeNkrrkUSwJfrjdh4xBwLNUbHlTe5P2lhEneAdACxKZ4BYylBE5Mr9ZDLxgGFU0OktofBhtX2oDmyoB9q0zG6Kre0TCqiLx3GB1h5ozILMAqZCTb6bJw1EokznXtgJZjetNCRo_bxcJcFL3FlfOyvABTna3rk5_pM5x0ez5Lkh_NLthysiCaAhDzarC688Gm2SIY8N_bQCb1akqdnMeREZ8i5lPUSB4p0oYQLMK7TZRtlSgqoghfd6tarAnK0GFniVDLQ-c23saOhY3NSlsx9aK01WW8phdCLLXQPCPPJF04-NQ-hiG3JMWGC1Xk6mbNTRp_2tLX8RDcvSE4stBAKDXjfmOTVAG5Kmk4e-f9cdXfdoeAmKA61y93vrIVptseZm9JI17L7bcWgd6QZ7YtiwEK9VLuJZhaIYZViB3VlPAoEA73y8IRqqGXx77ke5QkRGyc5jeklImKRbj-g6U_vImxGBFbJXOhx_U0F7NOYDS2-3aoupvP4JCnkD6biU2a0p_eAxTKPQFpFp_zyGi4vR57qtLcF_S8pac61kUiCxZBwq0OG6qneqrsA5UqyQZ7h9_SuB473WDBiFUlo02clfBpSTWnp-7HXBgGpy_Zp05vtBvlM4t1gcQ2Vk4t9mDy50H3cSPlEOOzSuaJvF56fuJOUIuXHsgw.0822374907', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', NULL, 0, 'pay_rejected', 'settled', 1798290125372, 1798290125374, 1861362125374);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_lQ9pu-h92CfbVWNjYN7Lng', '6w2UnHPE9_cx64fl.e1cNz1Ma0BiEBeFMGNXBApqBXUmTwg8QKUcGgJQrqw82e9smrp4r7UXxdyNsYd-tFedPq7XCWr-lKDYbf3Gs_LscLq_FE0hVbBN4eb3QL1-09_o5NicED6KN_EiZajYNmJqbtuVqmpCNTUNgBAeYgwEpTbT1VLVcf2yX7gSoz71d68oaW-sKUP-4fbZV2dX7MSzEFIHT9Ygcp-TGVN0U6TGcDnH6mMyzhVML7nDT6FN8BKuQR1hC7kjYEMWsUU0ZyLIxqSoCoeuq6NmTn00Q-l_A4Ebqq1Q8vadXcC0yoQoVzodmQlPLTixJboDxgH9RmWWB3x5UfkP_Z2ijZBapBgRTWPCX5mQ8U2eX33rZ1w9TlxJ0WwDExm5shGhObku-Dg2KViYki7v4PSi_ob47TSYQHrtzJ_d7Fg-swGUVgpDxJ-MZxzjyqxDCVSTRqRLXyTqx4SyW9K13W7zKqKe17MHdfghD3Pju2oB8NhWlFkxNsZXlPItW-OZzsWkcCZbL-J0gdA1W46MpfKefdLWNgLRlxOibTUPqOCOLKEZKalG9CINuYYy-0t8MxWfQ2dih2iRqvCVCrMcUumfokDwGmVOtPmMBNpjuKiEIJUF93a0cb4HEGP3twp8hahV5KOe2Ug1KXsZU77kw1IBr2k_O3b-g9_X7mn1FemEHtTsh9XCGqyupNEpTJXEo8GkPU-fWjAFSs5qJJeRIJE_ISWHTysBhFlAnqHobi-Bh_V2QVi5iUHMqz-60qdiL5rki3htghwc9lE4xVDQzuccOZuLV1SuUILO2guIACn_Rwc01pxg-pWqjpMNLxgGHDDowUDJrG8OLOZF7jtWey4UYEZvX8ZQqSrzqr2-9lSuyctsEc4TzVyrJisACc6OcMzOl27RWZEkwi4FZNwY7gxTepMyUD6Rp9t2rjRZ3IXgLalru5NWl6SmXb2Zzpsd983jJyjaNljA9X9OF8hDz-XtBGgkjcBGNNhl8AOQLXsF4jBkSP3q2TaK_VjIiQ_m7EP3hp-lV-k4fARROyM7wuXo8FhHtds2iMxevnFPZ_MaLRAkrZLo8SobCtfC4sVEdxEHJOCWs6A5gDBvU5qRKAkuXgA.0822374907', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'lease_Mfrv7byAUCE6N9gAXFsE_w', 0, 'pay_unknown', 'sent', 1798290125350, 1798290125431, NULL);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_hWToaIXkXvvLVWBiATUfLg', 'kyrWOBEiXRJJHGDq.kNLY35qBWYPXHhS7xpdj-6t6_gwMhBxfRFACzAr1Zw9FnvnXUHdv9BFLTMeYZ_Mv2dzj-wuQkGK4xUqVfl1RNUKAgYnYM472TIgl454br9yowBpj6mMt51hNHRt5of4IzT99npLgl8Ch1QV59uQ2_KUkd3T6mdJcPILooGUuXJvFyViiBdQU5wX4MpFhUEBOw4LzgWzhoBtF6cj15FI5wI3ZlCoLF7Mu5aoPlw39_-gPeWB0n3A_URWt31D9GuQbH0JDMbpfjSdpfQCBkgeeWpXsIxnHLf7072PbWMBUiIlDOhD5D6iHMKv2pKvKOkbtbfwabpRZX72XVpkDgth7xPGPy-lyaDjPfznJPbHihsB7T5rBR1pqmAascipQBl0aBG0Phf7EgHa12xvk8QTCFh9oiRaX7hGuochXgf487X-2jIXLb0CnchaPjge1ycHxlH3b39RP7tqAJjGRQy6KU2WicQz9l8pucKaTjefGLFH73FdkqWF_NGS-2BFfsueTj27pSu5Fe6el75H9FWhH1ZnQJd00y1HD7pekUEtQ4Mnjd5wZIqHW8F_wbJ7jXQRpVwTupiogDGc8khfwaMC8_tf9CLfRUhFL2rtgnRnwftY_I7nudq-4ZQNq1AdnqU_lzBgQAs3XUxhjc8THokh1PzxuZO4YBFLOAciJQHBkXv7jiO13ZDn4_EnXedZAnYvbNquCUSNkt4LV6BFSwrlJSV7Qenoq9aRWafC3AG13UFy_W7MEDH8GXVBnKJBkxre-8G2NnH6RZ5IPpR7NIouYAwU0o8-rQu6ONJ-XbuyN4wEdG2Z7KiYwHpA_uw8DW7Lya6J2big4sww7l02n1hHXAcuf91lvOSi5wa-D7-hD_Gsvxf6STcFjj4ZLtaI4R3Vbb_yQ5_tHAvOP1YHK6y2cQ8J7xPTyV5U5OZZMVEkIOgRHYfihtdZ-89DaFBKJdz-xaH9sPWdsD47Tznh-OBRIhEntMKaZMo-7wuBU-ckeTYh3K3kKv6bVDta2xwUptFLyZv3rj1NYwzV9DdvUVPvWuKrcuA7Mkt5W2p0a38jZrWQsvsfX6tl5qiRfkWfxyRiiR3nRU-2WAWds24RbdkoNDnbL29iUVFPl_s8Sacg_WM8QXeenDk_AcLeuGEJslg3BfRo7_jICL4MfD1E-iIGsQqI8g-9-jinB3WGXPPSmKkStYim1PESEFX4whPgIs1WkEL8RzhT5nM507vYPJM041DqlNYtD_-f8XQhzX6POvRs91AhHLDEe33UL_qsbRFCIK4hhRsUQY2ia9I78xPWe8eo.0822374907', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'lease_nOnjc3iH53c71lrLXTAQNw', 0, 'pay_standing', 'settled', 1798290125385, 1798290125403, 1861362125414);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_IPQVEZ2vQCnVMHKybj2vhw', 'S16kDLn6tV02PeF4.mzH3MrHUR4ye40KPBRgC6SzdX0xfnB3mmbP3aNwTNm-oTcP5vzsJs-Ozyp____R-kLZ3O_ej7TSEgX7HUfMF25u-mrvHOfDDPlmyGl-mwGDrBSNCuHMnyH1Zd8UuVEULCdmC9hNoFMI9h46Qq3Gy0a1Oo1OJBzVP5xbkA_4OrvfWAOm_y_13suTuNs9pcols3VWJdaVe6hUcDlh4WR004EQ8eALHZEf1fRfuCs5MPUqCPvOOFOsWbOrWAVqBd1la2c0ziXG6OACuC-QOC8ImWQTIhbgw6aDK5ghGNEOoV2ABJWT9I4_QoD6WvNe997tGoF4pRhJIg_DbIY5tlz_lgIi7ttpx6sl9ojvSVMVDlTanJK8k8J8Hq3ymvQQZW9Q_8mMnAURWltd9aKLiFotaGePJRPxtqL9TxwrxHMsMGNWzE_TpZyrI197p9iybegJ3FhjaexR7OR_zEtT1nZ3OBd80dep3byoEj5xgRmkL-6_NBKFUGdp5q18oxdUuPewBoLyZ0og49Qrfs_oYg-w3XgXCytSy3rIXk2HcEe7zSr2elji8jFOk3A8cxUuvduD1ukOju64mwAEgfBj4kjx2jZzAGlz2YIRHsb0HWqBTgk66sEdgADoZNzlArC3yvf0B9lvIPKNN-eydsQQlZQ0AIV8XAtDygnpncJhAcQhfCdZweVKDYu5AL6mOv4QkIeI8HmEcc7bxY_zvUWsK3NcJzPf15z7R4UDKjKybY-VIH3TZs-qNTfDmEShu9U_uMMMbXU8XAqfRlrGjdClQQHt90y5CX3XjRyzZnLRsKnk8AZj9--AkzyMhnny82clqmuM6cGFTuxUBptmH89BgWGHvbSVwfJkPWVCFuv9_DS_wutNYqnp0zS-kPC4x7MLnLHmy8qhuNWS9jsY-wSsZrVizhW1wk3KeJTcbDkhpJQ0qm1J076zrubDXOhgqOmr0dV53JMenWqCM_J7nrD0xwxTFMtkvwhwniCLdHTEmczhna2MYizU5Q9rOdD-Q-sLgadJ9A0GwYeQY6LoDz9ilECWB24hJ4b0fVjUXUW6Frevo-P3Jfnqu86oC-tAB_-RNrWxOvSBMAe0myStY6-tGmg.0822374907', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'lease_zgg6dRjSdunjHrrr-Z2w2w', 0, 'pay_unheard', 'sent', 1798290125341, 1798290125418, NULL);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_E32JYnS1XZ-VGc85w7dcIR', '7zldYlSBOr1NFodf.U4xOOkVYPKRiZyybDpPW7DzewZQkBeuhDEJeHgazqBh2vUD6414_AQmsIkd_I-m_-oTOtMexVvVM1MWdA_UKR2e3NF8dJihptMcoeCSqBK5I3_uIqzUId3-9ypVg7sAhxBa2gTC5AJMI7m68Xc4n9KUDvIevKuc7JnQEQI_3mHkfCZ57uJO5RnQ-cNaXseZi5DbCkmKdgwz_2F-SGQoUTGCegnACeKAYJFxcjYVRgPe5cSR8AgWXM6UcAg2QIPh4rnUsqQjAaxoEUBPaVaIyBQWzeXPab0yCp_O1-iBV69lWdYA2eHUHGr8kyxgGPUnHaoAEOow36NtSmlHfPrn1q_isGxBsbbB5f20dCAZdudjgtcLah-wamR_ZkRPenFryFIZwTISUO1hkFn4TX0BmZnU538PZOU9dMJbcNe8bc-930Yvg62R5Tk4TWIeunUoL5nWkQ2bEH71SsY8rTpIimCnNKo8OVPuc1bcxO-MGBwIacV0__I6URUtpRW-b9ODBsiL7fZKu9dE4vSM_WlLXNa5HLBlYFvxXE7xAunTMnemMvyBu5PH3CL9FnzM62vJwGh6z6DZDk7DsClWRtWzeyN30hmhKkQKLbZ2olHpVZPi306WCtQIdMYtzMihti939oQ6I8xMhaefe2fvQ_-SsHxCNIy-RQ0r1OXJsKue0CBRSfx69zYj7P12-O3dJ7ujpUrDX_r9SYbCE576v1GYvkqLWfwiK4KoViDB6RJ3cxAhh-MC8T8_6OsTWHbthtd6TUEpIu4yDR8O9Eisy2VmFPxR12djLd43aAtoJcjRocm7kfvoLxhMeRwjQmIP37i1PIfssj4jmoUR6-nZdHjW7Jtg9sSmrByl0lh3F3HYBmylPcoAd9es5uU0SvPkkR1HGsv-ciXL8vTThZg.0822374907', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', NULL, 0, 'conversation:op_UvfXRtafusQ3LANLLgOp6g', 'pending', 1798290125568, NULL, 1800882125568);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'request p5N7ZLjKpY8Dchu2us9ceMsjX-vg5wsbhM2ZVBRhoI4', 'CdC4mWSMXXZak8et.DCKe2W2ttcn7xSedLkS0pz9zzbwW1WV0jxrg84A9pilCT1TYubhPzmAx9i06RTHHI--XLbvh9HFpQr3c2K41l1Knh3e6kc4UBjK7QtVpF8uVWBbVge9r5qDn7yogtdDWfHiOuLmR2g.0822374907', 0, 1829826125444);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'cnv_WUxloZv1FHlakgd0Ma5qgA', 'ASD65Mf9kU_SzGUq.hgXN7d2K2Uam464j43khMC6gyoR2kDPe2e3wztrIPM0eo4R1_KcdeWSAktC6VAuXe0I9XVTcxH_RPxZgsUBSkldS07lhDRuv3IfDdpeFLOITB9yUemYzmvmR-eoQ-vNPanLaiYMqrANxJg3c7OWdMrbaJNtz5zpqrhECxFiiRYO1nBZw0f0fIBD3sW5Gny9owC93jYY4w2AGoP5fDhpy7gYtCTLH_rkmFpd4yFn7THhaYWi_5J1gfVO8rQwiDSgn5BEXUhDCX8IJlN2NzyQN8pr4Henv-4RZY5X8G8jS-EeipiAYgo3dYFyVUZi5iEYH2x5B24Xla3vXOQge4V652g.0822374907', 1, 1829826125510);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'request MiXug8DVlhbmW3XLaytkHD742P0grdE2QSR4fSLRtrA', 'NABOUtqAKwULAkx0.eqMw7YyseubCSTXTWbF4AnzymPf7n3DwXulvK01UaKZUB240IyZz2ykrFKdRvzjegp6WVzADGxM_UNWxqWYqflnzH4LdQtACZCLFRn7DfibfH82Xde7YZF27YefYdbtFNYmEAfoxIw.0822374907', 0, 1829826125511);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'cnv_8l4ipMB5oJUMiFwRhDqzvQ', 'W5nr-FK9CZjdWemP.IbirPWwyuWfdS7TaA-mSKphMqQ_E_z0T7VWiNQswzXZalMWqcnkO8tsHj75Gaf5fseTbT2zuyE4N3X5Tc13YV2PgJZkDzJeLxuaoEqxL-JhrKX6vYcxIVzQioJQfToPSQrS9fyAvB8Tt_bkbwwpFOaqM4P_wKOGp4s9-F62WkV4cmacZLW3S9BG_CHVsxdP2I6wAOs0dMubwohdkK9yez6_2fC5UzQP0ZQgA4A5GIPFV2l4asXSV_j-h1XAXRabFsRciUAuCK--BDTiwY21tcnfa706-J_SjfC7sbnhnI_N15rgzNeEHVXPiHllpEG-z9CRTxPU2t2KijS8QJPXJ7a67igI9hjQy6A4Qyhon1LfoFbAf8Q.0822374907', 1, 1829826125574);
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'ada', 'shop.example', 'usr_J2hvIcOkRdVRoXC8UN1Nsg');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'cleo', 'shop.example', 'usr_25HebAwjw8-0KdEgZpub5g');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'bob', 'shop.example', 'usr_jaLZQeqlRSIZRmOml4jvrw');
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_cdgEEQWjq-KrYhZ5og7GKw', 'zrNTaXT1_mFp_1_K.ridn-8Ikb2WuPJ7-B7tI1TUP8Kp9Mp2VTLXY5rJhGa0gyQaRa90xg_6iaxTrzBcslyHD1jcdj34lPXTlGl002xWlIi-E4fBcXY36RRG2ML-sGSoJpJMvCEaKiqYbSQvRM-xT1sg7HcAnNFBVyy57NWQMllPUfkx_KWD23anPcuVtrHp5sJKShymk0gaNByLUnhdIDyje_06dBDwVGXTZRJdVDssxbzphUaUJk4JKWi-KS7OwWN1mdEqUTPt9yEk1H1L1D5MVv6CK4I9_ihZnfGOtPIKLOOd3EHDeEuXJOO-uPnTqYs1q0pW6AzNLvwoKkN1JxCdJsgH29rnfOPq6bVGGCgPufVpkpSfo_nitnfcyYp9uLAm-5Jpxc1eD_qhPo1Nnq9yRBESpPzWxcA-4KOenUTMEi6-6o1SoNmcMCgIb7r8bt9v5cbTSChd2igQPTNrGllXWiAaitpxbkWLHIEjrZ9sYqR233JNTwBAUXkR914lIb28lJdNbxJUHkde6bctqDLhQjqG4muXfwRlmc-4Q3ptrLvPF_eMfmBZexuhsUaH812kwRpWKuZzPHpsjsTvi82ZhsHX6urt9sFAgGQpVy6scCFUHzzQQC_Q8Wl1kZZ-rh2cumx_pjvocdos_dTFW8QN-6Ex_0zEbgp2Vq2qMHUMk9jFGY15Q9E9Fc-Kk9Z1tfch7KvCafR22ts45rBxSvdXV0j98P5NSMxRkVdJCandxg9EAANCbG2IPp4CP_W6245PS2Y7oQXo06hKdsHU-9tEAPhPU4A.0822374907', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_QP1x60LG4eLrPUMXEVHTkQ', 'wRFEbGO8NVy4F47u.bcbjQM2J5YFMWVcFlZqqCnZs9qZUKo2ADPIazIUK-HYFcBYrwAVsSsMZbpTRDaGHu0QLXoNEZfxBHtunh83_Nhrs3-gzkC_v5NR6QvZZoKWsd4NSNlLyKdfaaXuWqevZDKdPonor7uaOb0xHKtUUk38vNa_QUbF89qDToGRcpuruRH6rd9kHxXITCXvIgBBcH2mj3e44uaj8YGs9jFBw43CIV5jvZ59Sl1gM2TGmUw9DOmI9W3EmBZKqkKjeVMM28GbpiJcVsZgVlzX-iHU_m4l7ezYq9UoPyxnrWCvKyUIBpRv6kiNtCbt1GUmPigc14DEBCVIsuYakbZFY-fMEQxoqda3WgpT280kbIvxqeDxMPidmnBHW9Bfyt-71O4mEwVQnPltgRRqVqw1D2UEUJw5nX8wvZ3CxM3hGbNrj8xtGX8b6PhXpqr1IpCctSXfGfzFmy0906VJSH8Fqunk3rv6usmNGvZuwBkEBv-yw5SbkvM4YBkQbt0oI9E5bYktD2zqsVghzfsyDSk0ymcndvHEHIYX8mFO9eeKhzhUsgZVKR0BW8XY4ZxvuHh1hnpMCGunARBuYTZHZt-K08ah4K-rH6oE6xsGbtXhhQPGvyx6Miw6lyr6e60b9cXmxWSYD11owBOEgzvgn0_SYUW7k5W1yP7rntYM6jpTB781ZW4A7LsDwQCfYGUk-U1_uyQKwGlsvQZgMV9InW5cqwGDhL8_eaWd6MNtY8ZsFf70q-OqkZfeY6IDJL0YLa_mQOQJx0OG73t8fCtJznAXTOtbGK5N03NsLmAfWW7qgQMW7cWp7oCm5ME8lf-BS.0822374907', 'usr_25HebAwjw8-0KdEgZpub5g', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_instructions VALUES ('https://agent.example/poppy/agent/client.json', 'ins_VtcSLw9PS3eB4uuB7_GK6A', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'pay_standing', 'cCSWxswUruu8p1JU.knI_9mj5P5XsF4UFNegjB40qw0K38yzINGDsra-W6tkAh1xlPCBDm9o3J4E4YgDfkA7lYicH5IGDhFCehYf1xhywps4JN85va7wVXR2u1fi1uxlJO7PEyGvzQJjZGzFkXhDrokCDyJJnx7I6BufyCKBW5s7ahVYSbieJjJYYBYHsUrPITzna1HEVQqefUnQcHx-BLJY819N9kZUzUlvUPw7iJf8qq_vf5tUEehpnn-IRQJYGfQXxG-ekPFowJvl476Mo6IyKafmkb2YtDpQCMDFojJG75ulH3-4CUINa0N3m1WcdlIGguLREVdOyiYyppJckHwFH5rPxZQXzRdcmkQMKyuoRtjMk1Z46nQMakuAeMdU89zJzZOMFzNyx-MMwDlcV5Lq2j-IPWVk.0822374907', 1, 1798290125376);
INSERT INTO papaver.papaver_agent_keys VALUES ('https://agent.example/poppy/agent/client.json', 1, '{"kty":"EC","x":"8m-ytmpi9jsnWzAvrtJtWkLkA-1q7zKVUQ_HzmcnOvo","y":"UOIYog9C6s-WshkilhgWcA2MM6RyXshSsc73hePEmck","crv":"P-256","kid":"7S-u7NaOnwwA0RScNH0eAGwJBNYVdL5_owPazC7S0Vw","alg":"ES256","use":"sig"}', 'U3W4lyizKSqP7Nx4.6fQKB0sIFdGQyo1SZPFI2xhgjP7wBDvMYhO6IGp9Sz3uMa10tt98MquvzjfboBoxZhiXgjyaHc67TUK_TugpGeu6g7Z155e_jxTr7qVeS6gfiDz_nW5_3jOT9VHXsAN_2Uiilq3cxxox-BFSLvbpA3k5ev5bRMhChpmeFVpRxOtsMVGLEJ_2TbS1xL3LtakfYVqXnZ-T7ks6Y2kMbpUFYsWp0ZbL-vbdEbvAELdGuQ1HBgfYMTb_Wt2anns4fbWv.0822374907', 0);
INSERT INTO papaver.papaver_agent_keys VALUES ('https://agent.example/poppy/agent/client.json', 2, '{"kty":"EC","x":"wjp7nk5qBCNh9JkdzqpHoIc5sqywurWdkJ3DB5_62VU","y":"i3HAFvKQ2cgntXAAp7H-5TKcRRv61-xoWnrIhAZcJYo","crv":"P-256","kid":"9ksEyR92Lwe7t7cc5uKp-Z9YVpvFgv_juogrcMS6Hms","alg":"ES256","use":"sig"}', 'UjqZcgMgjS8VZDjs.kxp-sFGRIVyn_wFtfAjrBRQbux4xMS2Sz94TJIiDoBPXT427_xNnGah3zcZBZrDbChqJJkZ2guEcIvCctUqmq8Z192sUVq5XI567TtU1EIyK9kxqmZN48lWf3zWAqvGqASfhWE0O5Vogjcm7LIAjhoylUW8ewm69u_rFEC92zqeO8EayN2KA_UPd0wibCRjhpIKuhx2IyFxgsBVqK7XA_1XqdDJNADXMqBuh7wYE6gX1Lk2SOpaEXDRI9PJFfIcF.0822374907', 1798290725645);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'cleo', 'https://shop.example', 'usr_25HebAwjw8-0KdEgZpub5g', 'grt_QP1x60LG4eLrPUMXEVHTkQ', NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'bob', 'https://shop.example', 'usr_jaLZQeqlRSIZRmOml4jvrw', NULL, NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'ada', 'https://shop.example', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'grt_cdgEEQWjq-KrYhZ5og7GKw', NULL);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_v83XvP8csNvvgTRqlZeNQg', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_25HebAwjw8-0KdEgZpub5g', '0.2 "operations";v="1" ', 'sid_GJGryqbWEl1-Yt7n88QEnA', 'd2FBZgcDXMbrC89A.hLIormhBGq1qTQA0YZo86gCmkM8uuZroX_9vD4XPdYc0vuOKNDrnSIxvQxtlXmZACHJ2g2Jj5L-edS_1zcUUFckQ0GKZoikgf0o_KryXnfm2kCY39W4RUKNY4xQfnNhzzuE25xknPdR842s0A0KqDGw_s5ba0Ib_pHIHBY6y2zvv4wcRjxIjZ-ps9Cxxjx4khxG4YbiR1qqy80N78cgLoBuw00WYnUe3oj3l_Yn55EYC63UDCMJG0ykC1krh9Udzvp6HM41LxFJDvJib9mZSmpoQPz2I-QienRVhXi0qFVjUD0vSvgNlWDcG2rdMstVjvtxe2ePwugx8BIWJWrceljNj5TA7JTJNjs2BKySVWTCoBatoXYfQAaq0b3YR4l9gTFkQZyIIuo57YV8FvVy_72ir66XvL1Bj8416-eOTIHIjYyGQfFbNK7Gsv2wCOtFkNP2eTHiiLmm4f8Wh1frolX7s-8-TZwS4j1zmJraFunVGDRqXN4MUgkkSXuRrgR07DKPiMmSCstrRnC5fxPHu1a9w3Jv51kqyXTU.0822374907', NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" agt_lyC01KUZhSMxwrXITzevzQ', 'sid_knuq-oYwGwRgpfp6i0cWPg', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_jaLZQeqlRSIZRmOml4jvrw', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid__cdODFWRjCMsFO-nvG_pYw', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_qi-28D8g0cYB3C0tANI5KGpL1uVX4yFAWMBgr_WIBwI', 'ITZ6jS7SeYhcDaAy.IHYuikVwcxeC6QvIBWp2PSibaE9_NIcOHiNH0X0d1s839fiPo8gkJPCsXuCMOYg-OKiE6BAND1RXksbFVcrfbfj3C3aOsH2_RlDtLEvaFCtkoT1--6WiHp1bTnTki7N2adkUYZ0-X0go2Ln-sfoWxjwMcOOREXuHO8Ta_9f5ZhrXOPc.0822374907', 'ada', 'ended', 0, 1798376525200);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_s35DGV8Sv_5cjb_b0wDwlEkB6wxliU968zI8KAsPB8s', 'TQPzcFdsnMqFcNaA.aUHwirx0e03iSEHIb8IFe1Xf_-ZU7LHXHujT4ML0Z2Cj9iTONYWrv9JhpQk-tbvIFquWm6e6bN7QkoXHyXRfSiFdgdPGAab0i3DR4GEG-EEGrZf4ObKgamyrCAaRL_6PDILyad3ima7PqMwk1nkufq76LA.0822374907', 'cleo', 'ended', 0, 1798376525301);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_3OcskyjpyNVPjfLXq9_ImQ', 'Ob0GeTQi424rXjRc.CNuymGe93dXHPtTaiR07jPP--FbK4WgywAt-eYXEK_G2o-B-xJvsnQQJ5Icb2b_aZ_vlzycoVlZOMyF5VGF4u4ALqxKPJ3zUMBO8QJ2Koyg8KDklAcxu1gOfhDtrLsS-n18qsbuIQEBWJZD7RAP-R1YmRI4jh-SWZuoOWv8QiUIiPWJr6jZPP674ySSeeM-ULhre43chJ65rt9yu3wmNz7XoGsPswltuzxBHkeEiXscCbSOMl5X2nQJmG07Utkky0K58OKQsgimUG8STCC5-mvXODHXnmfXO4nEojdpWlt0yU3Ys8FmnQTjLmPSovk6EB5MM8EWFidbGFaDTrSl07V0kp3LbUU3h-gpho2wYwJewVtC3cTJDThhGphywfV4IoZmXtrKv8MZOgDSJ6WemZXd0zsLP66XaWMGuWuDvYctt56LMowrSktRo7VDx3uddDFJ4UkXD1vYaXNm6mUB4PD6DUmG7izFP198o1Cet1pFW8j58fdbfhNw1SNFeZ3XzxWZbPYPbJpnemchki6IuSMwzAJwCAw3u66LzLTdriHC_aNlr_Uq_Pk_T03wE1Q22x9aVHAQo4uUTmudaS3wqIK2rfHtTP1lSWlT6JtjVXaBxOc_4VqRLqV9lLVbS57Pi1OWjjWLQBvWLBfe1c8KW0mLPkpVsqmsO5p8Cl0pHO9CEzB5jpqaAo1OzbtbszaRI_fJsWs6Ir7C6BnKlUg7C_Wc-pD8BNFv4QwMS_BcReiJRxbOVpXw6EUiXVm_B1DorfSDVlyLjF046IuSP0qJle7cHdm2fCJWBzfcJkjhoiq8JIWP57nN2Uee6SDKpRkUkL7g-8PbkV1Yl7YSey3DzFKELqAOjY1OwOxopJdAR3HbYsB1gyGgyYX2jzl7HPSxiHs5OwZ3JGH3AZuA096k3MAI6TtO_UmK0pBDi4y860TGZUJxmwHZwNlJvvTy7AVOkIGVhuDMU1enbBqLs8PUAzXPr1JyanU1a62tXSRarITr6MjJVoYu1IDmH376-JroJyrCBhTuZ.0822374907', 'bob', 'pending', 1798290130602, 1798290725602);
INSERT INTO papaver.papaver_blocks VALUES ('https://shop.example', 1798290125643, 'i7ZjStUyF14ccGBj_Wm0Ur9RkX9hFQsU2mUAwBjPjfQ', 'spam.example', 'Sends spam.');
INSERT INTO papaver.papaver_browsers VALUES ('https://shop.example', 1798376525622, 'bLy3WQ7__UCUN0gGEoPPGy5HBxRb0MWqZWqGNa0xtHc', 'joined', '{"pass":{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/client.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses_isvfpHF8cGhACYJdsnXgug","userId":"usr_jaLZQeqlRSIZRmOml4jvrw"},"scopes":[]},"version":"1.0","extensions":[["operations","3"],["links","1"],["disclosures","1"]]},"sid":"sid__cdODFWRjCMsFO-nvG_pYw","wasSignedIn":false}');
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798290725154, 'request:JscqZeeH2-fHClTy9FSE9LtfYlxIGsakVOcK9MVW9pU', NULL, 'denied', 'https://agent.example/poppy/agent/client.json', NULL, '{"query":"response_type=code&client_id=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fclient.json&redirect_uri=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fcallback&state=state_KjKlDJP-pweddgYAlSgVLA-yFJNR_9TxmAVL_xqpyWY&scope=orders%3Aread+orders%3Awrite&dpop_jkt=M48NuEPHKKSKWq2XMIXAfKsjzEyOn8XMM6w8d2d1MrE&code_challenge=WAzkYTV3HfRYvngryNBBLG9KigQ4uA8NNxn6mw8JiNo&code_challenge_method=S256"}', NULL, 1, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798290185171, 'o9njRF_3fst4EqGgHS1DNJ76x2znOWb7nhQmuN2Bj8Y', 'grt_bRbgRqOCgeMxvafXXZCV4g', 'approved', 'https://agent.example/poppy/agent/client.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/client.json","clientName":"Agent","account":"alice","scopes":["orders:read","orders:write"],"jkt":"M48NuEPHKKSKWq2XMIXAfKsjzEyOn8XMM6w8d2d1MrE","redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"WAzkYTV3HfRYvngryNBBLG9KigQ4uA8NNxn6mw8JiNo"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798290185256, 'oqmPiNCPZEnhIvckWdFJM-1UHdMVWLJOhj4YTv5dsJQ', 'grt_JcsAs4pVsbd-eojQlpWCqw', 'approved', 'https://agent.example/poppy/agent/session-tokens.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/session-tokens.json","clientName":"Agent","account":"alice","scopes":["orders:read"],"redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"SXK7LBr_l1FNvKyR_IsGhqEGezWB7lMMZCiEF9QXcjo"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798290725601, 'device:TLvH_3vHupzIApgiBft2CVMaXiy8oUFci-Ouf81SmnQ', NULL, 'pending', 'https://agent.example/poppy/agent/client.json', NULL, '{"scopes":["orders:read","orders:write"]}', 'user:qvdmT5_ZR2K7GYvwrHctlbVo7ahW3EXvT-1lWaJ50no', 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798290185610, 'Q0eKUGJIShoqfuz94zCXlD9PnpjBDWfJTpvtQUpnsXE', 'grt_IZIgeiAAFYzLDpU0xfprcQ', 'approved', 'app.WyJhcHBfMWpNTUl4UXNmXzJBOGc4akkzdkVYdyIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.3WyLoLYnOOHuyDJuE1IO8DLmewdH1MhOwYmhUnEv0B8', 'alice', '{"clientId":"app.WyJhcHBfMWpNTUl4UXNmXzJBOGc4akkzdkVYdyIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.3WyLoLYnOOHuyDJuE1IO8DLmewdH1MhOwYmhUnEv0B8","clientName":"App","account":"alice","scopes":["orders:read"],"resources":["https://shop.example/poppy/mcp"],"redirectUri":"https://client.example/","codeChallenge":"GKlrU4kNba4QH0dpJ8xBaOdFDi86xJ96H0hp506jvwE"}', NULL, 0, 0);
INSERT INTO papaver.papaver_companies VALUES ('https://shop.example', 'https://shop.example', NULL, 2592000000);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1800882125496, 'https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'alice', 'cnv_WUxloZv1FHlakgd0Ma5qgA', '{"id":"cnv_WUxloZv1FHlakgd0Ma5qgA","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_J2hvIcOkRdVRoXC8UN1Nsg","members":[{"id":"cnv_WUxloZv1FHlakgd0Ma5qgA","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{"locale":"de-CH"},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_706euRdPxqZxdDTLXMdoLA', NULL, NULL);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1800882125554, 'https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', 'alice', 'cnv_8l4ipMB5oJUMiFwRhDqzvQ', '{"id":"cnv_8l4ipMB5oJUMiFwRhDqzvQ","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_J2hvIcOkRdVRoXC8UN1Nsg","members":[{"id":"cnv_8l4ipMB5oJUMiFwRhDqzvQ","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_u-MtUu0mF3LmQtO_zbmocA', NULL, NULL);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185224, '["requestsPerClient","https://agent.example/poppy/agent/session-tokens.json"]', 6);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185122, '["unverifiedRequests","fetch","unknown"]', 3);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185228, '["requestsPerUser","https://agent.example/poppy/agent/session-tokens.json","usr_25HebAwjw8-0KdEgZpub5g"]', 5);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185597, '["newSessions","account","alice"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185151, '["newSignIns","unknown"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185604, '["unverifiedRequests","registration","unknown"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185612, '["unverifiedRequests","keyless","unknown"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185622, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_jaLZQeqlRSIZRmOml4jvrw"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185132, '["newSessions","unknown"]', 3);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185154, '["unverifiedRequests","page","unknown"]', 11);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185129, '["requestsPerClient","https://agent.example/poppy/agent/client.json"]', 25);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185129, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_J2hvIcOkRdVRoXC8UN1Nsg"]', 21);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798290185641, '["unverifiedRequests","feedback","unknown"]', 1);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_WUxloZv1FHlakgd0Ma5qgA', 1, 'message', '{"type":"message","message":{"id":"first","role":"user","author":{"type":"agent"},"text":"Grüße 🌺\u0000","context":{"locale":"de-CH"}}}', 1798290125452);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_WUxloZv1FHlakgd0Ma5qgA', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798290125452);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_WUxloZv1FHlakgd0Ma5qgA', 3, 'message', '{"type":"message","message":{"id":"msg_Qv5mM-jXF0GosgYqhJCycQ","role":"company","author":{"type":"agent"},"as_of_request":"first","text":"de-CH: Grüße 🌺\u0000","extensions":{}}}', 1798290125469);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_WUxloZv1FHlakgd0Ma5qgA', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798290125496);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_8l4ipMB5oJUMiFwRhDqzvQ', 1, 'message', '{"type":"message","message":{"id":"req_l5B3a_pgubBxvMfZIXPefg","role":"user","author":{"type":"agent"},"text":"Pay."}}', 1798290125518);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_8l4ipMB5oJUMiFwRhDqzvQ', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798290125518);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_8l4ipMB5oJUMiFwRhDqzvQ', 3, 'message', '{"type":"message","message":{"id":"msg_X1nfOif2RV4YAFwqSa0nfw","role":"company","author":{"type":"agent"},"as_of_request":"req_l5B3a_pgubBxvMfZIXPefg","text":"Pay 9.\n\nI will do this once it is approved.","extensions":{"operations":{"operation":{"operation_id":"op_UvfXRtafusQ3LANLLgOp6g","revision":"rev_O93NF1-hM82QwsS431OCng","summary":"Pay 9.","terms":{"amount":9},"expires_at":"2026-12-26T13:17:05.539Z"}}}}}', 1798290125543);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_8l4ipMB5oJUMiFwRhDqzvQ', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798290125554);
INSERT INTO papaver.papaver_feedback VALUES ('https://shop.example', 1798290125641, 'fbk_148qpmaZHwNGdgewnDfMkg', 'https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', NULL, '{"task":"Gift wrap","description":"Wrap an order."}');
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806066125184, 'grt_bRbgRqOCgeMxvafXXZCV4g', 'https://agent.example/poppy/agent/client.json', 'Agent', 'alice', NULL, 'orders:read orders:write', NULL, 'M48NuEPHKKSKWq2XMIXAfKsjzEyOn8XMM6w8d2d1MrE', 0, 1798290125184, 0, 0, 'n_jV3syykVt8PTPlvF1sKASQ', 1798290125184, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806066125280, 'grt_JcsAs4pVsbd-eojQlpWCqw', 'https://agent.example/poppy/agent/session-tokens.json', 'Agent', 'alice', 'usr_25HebAwjw8-0KdEgZpub5g', 'orders:read', NULL, NULL, 0, 1798290125280, 0, 0, 'n_jI6ArfF6kZjV9gvFUwkGsg', 1798290125280, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806066125613, 'grt_IZIgeiAAFYzLDpU0xfprcQ', 'app.WyJhcHBfMWpNTUl4UXNmXzJBOGc4akkzdkVYdyIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.3WyLoLYnOOHuyDJuE1IO8DLmewdH1MhOwYmhUnEv0B8', 'App', 'alice', NULL, 'orders:read', '["https://shop.example/poppy/mcp"]', NULL, 0, 1798290125613, 0, 0, 'n_oyQeaW29VluAtDInBEQDXg', 1798290125613, NULL);
INSERT INTO papaver.papaver_migrations VALUES (1);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798291025320, 'op_YOPiRrSb7bAaGMwnNhmvPg', 'https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', NULL, 'alice', 'openapi', 'pay_pending', 'rev_mM21AupXpwxb3wgPk1SLdg', '{"input":{"amount":1},"summary":"Pay 1.","terms":{"amount":1},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798377425320);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798291025330, 'op_226MzQ4d-GprkzczeqDqXQ', 'https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', NULL, 'alice', 'openapi', 'pay_settled', 'rev_4YLNKXSV71C0ncC45YDWGg', '{"input":{"amount":2},"summary":"Pay 2.","terms":{"amount":2},"basis":{"price":1}}', 'settled', '{"operation_id":"op_226MzQ4d-GprkzczeqDqXQ","revision":"rev_4YLNKXSV71C0ncC45YDWGg","approver":"user","approved_at":1798290125,"reference":"apr_UKx8bGQcX9lzZOjBmPkmJQ"}', NULL, NULL, NULL, 1798290125362, NULL, '{"kind":"done","result":{"account":"alice","paid":2}}', 1800883025330);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798291025370, 'op_OC7lEP6hbBf6QYB-cErr8Q', 'https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', NULL, 'alice', 'openapi', 'pay_rejected', 'rev_kV5U4lZ_kaJFaiQft8R98A', '{"input":{"amount":5},"summary":"Pay 5.","terms":{"amount":5},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798377425370);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798291025383, 'op_GcnSOteU20RbWio2mOJ5RA', 'https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', NULL, 'alice', 'openapi', 'pay_standing', 'rev__k2A2JrK0LsyJFZpJ7n9jA', '{"input":{"amount":6},"summary":"Pay 6.","terms":{"amount":6},"basis":{"price":1}}', 'settled', '{"operation_id":"op_GcnSOteU20RbWio2mOJ5RA","revision":"rev__k2A2JrK0LsyJFZpJ7n9jA","approver":"agent","approved_at":1798290125,"reference":"apr_hWToaIXkXvvLVWBiATUfLg"}', NULL, NULL, NULL, 1798290125413, NULL, '{"kind":"done","result":{"account":"alice","paid":6}}', 1800883025383);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798291025339, 'op_i-DzECDh_BIjHzhNM2PDyw', 'https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', NULL, 'alice', 'openapi', 'pay_unheard', 'rev_VwIO6jTQAu3IH9akvJFdUw', '{"input":{"amount":3},"summary":"Pay 3.","terms":{"amount":3},"basis":{"price":1}}', 'settled', '{"operation_id":"op_i-DzECDh_BIjHzhNM2PDyw","revision":"rev_VwIO6jTQAu3IH9akvJFdUw","approver":"user","approved_at":1798290125,"reference":"apr_IPQVEZ2vQCnVMHKybj2vhw"}', NULL, NULL, NULL, 1798290125426, NULL, '{"kind":"done","result":{"account":"alice","paid":3}}', 1800883025339);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798291025539, 'op_UvfXRtafusQ3LANLLgOp6g', 'https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', NULL, 'alice', 'conversation cnv_8l4ipMB5oJUMiFwRhDqzvQ', 'pay_pending', 'rev_O93NF1-hM82QwsS431OCng', '{"input":{"amount":9},"summary":"Pay 9.","terms":{"amount":9},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798377425539);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798291025348, 'op_FhhW6CC-hvRl2c4uvP8zKw', 'https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', NULL, 'alice', 'openapi', 'pay_unknown', 'rev_8R702HogU4TYKvOOB6OOow', '{"input":{"amount":4},"summary":"Pay 4.","terms":{"amount":4},"basis":{"price":1}}', 'unknown', '{"operation_id":"op_FhhW6CC-hvRl2c4uvP8zKw","revision":"rev_8R702HogU4TYKvOOB6OOow","approver":"user","approved_at":1798290125,"reference":"apr_lQ9pu-h92CfbVWNjYN7Lng"}', NULL, NULL, NULL, 1798290125440, 1798290185657, NULL, NULL);
INSERT INTO papaver.papaver_provider_tokens VALUES ('https://shop.example', 'alice', 'v_5GmlzVPJABmu0aXunhVhzg', 'eWSKibG93lOvDiUK.ZztzmjEMhyzJDUR-DZCaZOeHhAQmcq6vjsuvIgtujI_DlMlp1yPDtV9gfneOs6Iaw_uFjwOhIoPXPbZ83pp532N603eaz8JzS7d4QnAfeclrmWSUrdgyegFYNklGOCO_zvFG7fv4XU3s1-5KbrbblgHIA5wL.1788063252', 0, 1798291625161);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806069600000, 'nuZ1TBgsWrAx4kx8KUrhBGmPV13597gKunQOCeLhaGg', 'grt_bRbgRqOCgeMxvafXXZCV4g', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806069600000, 'PBILKJvI19H2YUxvjGhiipREZo042XKMODdVAgA3rtM', 'grt_JcsAs4pVsbd-eojQlpWCqw', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806069600000, 'LW3xoNhBUueDwS93bT5YUAyUx47RZZ9-ZwiRvRf9-VI', 'grt_IZIgeiAAFYzLDpU0xfprcQ', 0);
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'Nd6NW3ModP8xFlF0AhGCnahr0RzXtjoxk8fSrddIUQY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'OuYMHv7SlqbklEXV00NCK6b5WBteAOqawieMTuoZil8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, '61jnNJQSkpyorMfWkwgC4dNlBSeLgYOViCjt_x0qwE4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'EOPQjuC2OBcy7P_oAyDw-VcUjIv6Fo-5lExqAssdJls');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'TITJRQGeCSAQLjp-7kmitNP5qxCHEVmWR4NZBBYGtaA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'Le1y9PSOKns6G2cGsmsAfopna3u2T5lpmmxXZomgxnY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'K4oK7Faq3PJm9dlJCPMPbPH62dPlnfU1aLePJVa2PDg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, '8zTQHHRQluJQUfTo12le8Fpe1x2aAYp2Oc2ebD5VzNY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'hfWp_Vq697KMkoGf33LMhAUkWNcvOgiG6InFSOflwgk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'hOdPNYkOIyYTpvKfihIfJALyerRg2hZq8V6eH4Xl8T0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'x_-Z9coxSRErh6rKZt64_4LMXUHwUy_4vgxpgqLHRfs');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'ZuBOWBzAHWyzArpTI_9DubNGorBgcjNblyqq7quUNaM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'WeJ-v8D2j-dTiWeuNGAD1Wd0z8hL_z1CVMv06E9u6d4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'PeAxX92UHURK9ZyPb0mRtcef5kmOurbYTru_hX95JUk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'TUz6pLklYzQLcJ2i2yWOta08p6Io6DAGY1AastoTtM8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'XzZQEQVg4MEqI6UEN6bVuy81H-5YPtXJTXiMRNlzJ3g');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'B4zReNdAf4Iyw0jCbBpLwQuNQwRDnsUH4Y0tVizuhTM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'IdqVgvMYLsAkE0WXIywhyw1RMW-odfAayDz9R1FXhSg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, '-NVC54HqUNvrxU5G8i1xv2jOEyUfGBXRe0S4vW-JGsw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'zb9tanQ6gY8AtXykTCsyd_TlqN3tZaXNH4X7ikpujUQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'YDuZalJtJk-4C7Ko1Lw3jbubGYBC-8WrekHlJ7GYd4A');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'f0IzX9j-5KLQqylyC8iVo5xTAa4w17V3BctzzTRwgIM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'p2VNamqSvX-VRTlG_HC21eepZcNeUx8QnP81bL4aDKU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'DdMT2jrxomFOgjcsXytGXbPlWMytXm63XvJtoSABapc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, '4j6TeDvdzDKkl-HFJ-oBywx5dr9JvpygDYiMt239iSM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'nC4O4DnxUlUTkce0oyPVMTl-Qq1WZvPhQOPKHRf6YQk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'nRGY8QLPfrSbTfAhbKKWF19ep3ERxZdF6nHqk5dtKm0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'GX9jlwXQne892-HQvC856-xh0aDfgqiS7-pS2ET4gpk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'Urt8KyqSH20Q3WCJGZ2X3MtiVSBiHyAlL-E4wdz5mmw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'sUGDJtOMTTnTTg1GJ3jwUA_FkUgsFx90wpLk98pAE10');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, '4GIM_oC1f4FF_vVh1EhhjAwK4FICuqGY1mXX7pLG2mM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, '5B1Z4ZhHNXljxsIrznC_xXUQedLGBuwIFD5stfGnpwo');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, '7hsrc0uXwLaKFeWhJUwT7SilOCYdKsobfcE4ilbruYw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'AY4VmwwJIDY2LzQWEEEBVCDbXSNDVUMB15mCc9KnZdA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'bT4Jf280FZLndCfzenxRjt7fx62-NSFiaz0r_sSOPs8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'K8aqPvzXSikqzNedhjoQLLn_0MW1ev5xit1FtJqVdCY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, '8WI3xjFUpUxQ6LGVnSMn2MkykQzLl_w6sNhcKKDZlVE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, '9m9VACDGs2m_Xgv2oZAm9EGhWqH_I_6XgJpRh3xpSMk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'm32CQXeA6NLsBy0BXYYleszKtwAuycXJLH0KsScJF4U');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'aizjZB8qYUjtdGq7W4LYGtODh0qTFwMys2UjX_OdjBE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'QKrjbd6vlsTi91MO7r5Vs4LYe0Yuzb4RxzI_Fat7dHQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, '1Z1P7af6KnbAmpTvMkIVkekeVbU2rCnnhIzIly8c3A8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'plHVZDesecEVjSOwL_XMNq9kvQAQMYqxOqKE2Pjevtc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'XQkqrfm-7ZFa_MIlV1BW_6jk8l7lAAmN4pL83hFh6Rc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'lsAcS4QvkDvUWta4Nypfnrc2LCIQ7-D3pkTLu-bubl0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'Bmuvkg8ZKne4Hl8d5rrN0KWFhxws6x00JC9LAcbC_TQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'hkHOqjqs8gVxzRB1GwmGA4CbIiGW9BIlwGzjm4ANxrw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, '4a4elDCovUo7uSgLXXrcjWd-XZNFqTFqK_M_UgnUQF8');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'mx13lnSq1VUvPZzTdkWJC7M7NPg2LUpL4xn4G-DladU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'KUW68a8yrOAa84psIxa3_pxji5kINq3By0zUKyhSm5Y');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 't8rPhAEub-j_UWkUGXXrHZ1Rr6busqpQvTH0JrzNTI4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, 'OZc-23w2RuQVq4G_bQVw5iqu0VNOEQjZ5f9wwUfV5a0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798290215000, '9hkDWSAnmvZ1LVk7P-rhTdzw0ulZtSYRaB4uRq1gu1Q');
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_WUxloZv1FHlakgd0Ma5qgA', 'cnudbQ22geW7WmGm4vt5AVHBpaHO8r_Iv4XOu_qvDwI', 'cnv_WUxloZv1FHlakgd0Ma5qgA', 'zGH_T-zxr-cYCCZH5y6lD3qqDhIWzPZcLMO3DRSnxZA', 'v_gSgT0MI3Qhku3ihCXGXdBQ', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_8l4ipMB5oJUMiFwRhDqzvQ', 'TiNnu4N6boOv5Q7-KNKjO1zke6J1sHVbNaQ9zzFKiEY', 'cnv_8l4ipMB5oJUMiFwRhDqzvQ', 'YaRiUYnlnFvtrWqrdS4aBCbQtoL4YVy2mT2PgKHp2I8', 'v_nVFB33PVBO3H0HPeqfmPeQ', NULL, NULL);
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798293725230, 'suy7QwVYE0yLsxi-As1umvrFo9ZVj00_Wl-JKarFF24', NULL, 'ses02_yY7HN6ub06wPFPPddnZlvg', '', 'https://shop.example/poppy/v0.2/mcp', NULL);
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798293725271, 'YnxZaGo5Hj7geQJbgEIS-2uxAXeYnVY9vDUxrZ24Lpo', NULL, 'ses02_yY7HN6ub06wPFPPddnZlvg', '', NULL, 'i4poWPoNBFPrx76nkcBrYHMKEb4TKY8FGHIQSPWPLB8');
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798293725282, 'tnvqLAwjDfGefOyrYXKlQ3YrhEWgKbr2hedSFDtVaGI', 'grt_JcsAs4pVsbd-eojQlpWCqw', 'ses02_yY7HN6ub06wPFPPddnZlvg', 'orders:read', NULL, 'i4poWPoNBFPrx76nkcBrYHMKEb4TKY8FGHIQSPWPLB8');
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798376525282, 'https://agent.example/poppy/agent/session-tokens.json', 'usr_25HebAwjw8-0KdEgZpub5g', 'ses02_yY7HN6ub06wPFPPddnZlvg', 'ses02_yY7HN6ub06wPFPPddnZlvg', NULL, 'alice', 'grt_JcsAs4pVsbd-eojQlpWCqw');
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798376525319, 'https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', ' sid_v83XvP8csNvvgTRqlZeNQg', 'ses_nuZyuzrr6KAHslmScWWznw', NULL, 'alice', NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798376525596, 'https://agent.example/poppy/agent/client.json', 'usr_J2hvIcOkRdVRoXC8UN1Nsg', ' sid_knuq-oYwGwRgpfp6i0cWPg', 'ses_1-PWUiyG2FfUSJrXVhUPPA', 'agt_lyC01KUZhSMxwrXITzevzQ', 'alice', NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798376525622, 'https://agent.example/poppy/agent/client.json', 'usr_jaLZQeqlRSIZRmOml4jvrw', ' sid__cdODFWRjCMsFO-nvG_pYw', 'ses_isvfpHF8cGhACYJdsnXgug', NULL, NULL, NULL);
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
