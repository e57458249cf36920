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
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798293420190, 'YjAEk3qF0WB_qBFefP6ZZkWlIIm6qV2XKim9uU1DEFk', 'grt_nf5Lwdc-P9oXrNlrKDKZNg', 'orders:read orders:write', NULL, '4l6xAquIQCat4tERKQ6S6n4jPVISkBClstjPMCjfng4');
INSERT INTO papaver.papaver_access_tokens VALUES ('https://shop.example', 1798293423894, 'Hv0RWyr_qjo8idcnCRSZbbxQMxZuIUeEwW3BdwyHt3c', 'grt_DLQvx2AnHGd54mRbJHirQg', 'orders:read', 'https://shop.example/poppy/mcp', NULL);
INSERT INTO papaver.papaver_agent_agent_ids VALUES ('https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'travel', 'agt_bzi2trUn5UMYEgPevpn_Cg');
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_SKm-aqEDybe7nUu8wT_cdw', 'tPTZxkYXNQw9Dbg0.s0sQA3KIgw697ozTBOeqj7ph-c-SDJa-SNYaYvxX9ZJss9PmNumo2nJ_ikcZ0H6Td9acorPKklpQtJMhP66BFelap5Z4Dkblur29_M8iUMk6PmMa-MKnZOLcBgq4dMRU3nGzDpPiJ0WO2Vg0gn2M6rzC_p2rPU96lD0HK9hVwdQYh_F6gH_e3umzF8lVFYrzvBF_lb9ncyEUom69WmGpy12gBBX5DlXEEvuD4592FqnIrETHF4ponb73si8KZV8XFQL4mF8mN6mPPRxssYaIqcPPYFp1JESmQjnIXtw16J75D7NQHFV2WC0gdTFoNNBGUg0OK2QmhOs6jvHdBSvtmpjrl-PbpFcGpNwkB4Tr9vXRcwFJzSkJeh8nIuOqKVMwM_cwtCuVD0-_fl5bgh7EkbIYqCqrTHUVXBJ-dY1ewo0_zPFiDO5_a8y8OgyyqWzyniMkvtoiQgaIFGQ6ppAhdClfqKZ99MRTLO4q0iDrk7wbwfE85fvJOxqFf9hwzGMlf9WjXH9PORKygRhlw3X_FllDI9sZCS6WS4V4UFCvJam-WhlKC4euvH9o9uQzW07i9YL9X0ntiQDASgPfY_zvNie5DVFS9f0Rp2DSBkiIoV9cEPlpvydwmeTewScdpYPPKPMTvdPjeHO6Deh24rOOZLPSv83mbuVsmPaVcTwl2H7woDGbsgXCZGdeY-GdhZOgHlg6iae48bHAKvXTPsFOUYkMyd_wV76NU8KsTbNgtKztCkHngcD5M6ihPWFqsxodZWkRig1BrjorQjlzXk41tTAXQmFZ0B9_i9viFzavWWiquWx9u2_V1LXkkA6hEdIoA9JwmH1uQ1jKtZz3slugvOKZKk0JIWR-MnGZ8brp-v4XDgsSVTcyibDI3cEINKVjgtUMDTc5V2gS7cpyPzePRHn9WQ.0822374907', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', NULL, 0, 'pay_pending', 'pending', 1798289821055, NULL, 1800881821055);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_Rh5ude2fPM0ZElHWt0Qo4A', 'Ap4ezghVcvmVlq8E.d-qfKa3XFvo9d3eXqd4R0zNHTMuh_XL5DunA9UN-Jlw0V_JwJRY6uRaR3UrZZ2Dm2OUSfZkN8AHCr9OGUlZAoPm3wCuxHlkeJu_j7_HHcY-hiy8OMs4uNpq_KKpqvfOY7Oa_suZoOw7Z-M3pE5gtbxX1ie7u6nMO_Ut6dI-mDrWmv3iaH9MTQtdCPUncGdsxX10zEW8KcFniaQ_rqABVRdqz7j0w_X53JBMBUIgxWilSHjClY2IxFCnuqcUXk9mIw4mDiyd-5oN80bfikcAlq4hqleO1T6L-W2rRdeRxpvTJhoD8-REqyxc1EKF0cG1_HnR5elUE7XfVO5Br2fgS5cfbieJZppH3yrf4VlWnKUI-chQmnHvs8z4XFhCtDrEgM9Z419IjhkYmDtJmtpuuGM1_UsjPvyU3DINnvujlvqkzsMD62LtPnEDI7PnVW0LwUwzfDBWbGrjyTeTHIW_-l0CKIorD-aojc2eeosuBHokwGfEFsZIKcM4YSVzrZafQbIfuiUWF4UIBxfBMR78KQE9Cugn5VC2bS4oQZVRUt9TpUAxcsZH-ZBceXmt4TmvtkeFn8_ePDsSaAEcWHrYlEJ8YUHAvHRLN4KiVOjX7XwCKkYd-71zzSkcsukub9pvy254x3mfuYZou5z4Stp7KQIIZXtz-OIVXJT5vHMYehuGLX7fYTAMcJ0vuSHvoh5Pc4sYxKgH6-QJOUPYcdZR2LuLZRn_CQ4uO-jBO4BhwhIwH83hcdeKNut7Hy7gQ0NTJPNDXywSuC52lrQ_wcUPUCX6IwP_hh3jOK1C4SuhZrmnlh2Ts8CI_SeK_YuPUROujeVLivhAu7unorpsk9gwI03rTtjTXKCCtC1AjaWvLJQP78CTZm0uGccy3XCCtUy60GqAmgex7xuKjcvvuxuEmijmwMrLM5AUnQHBQwHC_iY_Y_SDEACTi_m9nfnbljXXiDAMY14CTXohFwyOa_2fbtnOZE_ewd0sKvWZWOyu_BxKZ1Os8uCP0j07w50b-myog5KStEK3qUXHLvebbvgcOnUCDV7zX_qLx2xEp1fYJ3PJG5kd7Oumqxbmco97nNydq86tSaiiqU_i4qyGbaLxIDaH47vKzFXGX9-Ofv3ERXQPE-Ig_o-BG3q-UpMSXQ9_1mw_vZfxfCtPL5itxb8Cqlfs-sv7qrczR8f8a4DmV.0822374907', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'lease_bkeG-i2gQHNhD8ESKugOhA', 0, 'pay_settled', 'settled', 1798289821136, 1798289821366, 1861361821482);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_LwQoK5szz-M-5Ff3Goppgg', 'i04rNdARDFtaonkg.U9o3EunpW2vtfaHi-fM1COrnkXrs6E13I5IJIGfrZf8cnhwma3_U7og13w32R7Pi_op2bbHNpZFQx8wLpcVD1EBA_pCUTw7XZw0yIU-K_dFO0MexRckK0YLkzKuRcmhGi93b_ODKeGE3Mcgsdrm89rG0XXhMJ_ViIwZuEzqsb7U55Rom2GFjbUKgRS_pqLJLLrGNGwKP37wwWJzl0l_wle6M093EqF5Omnh-HRl3WjbViT3CDAT5XcaLZd8qGf1GbNrj6O_-7bUAX-FPnkJtMb2VyF_njFdvUfQXxVNRjhl77aOzofA7HRtRG-bZHt7OklofD4vG7_XB3iCweuk2sZbQpYNhIRfoJOKvc3Ih4J3XD6u7GdAnIKDC54KLN1RFjnU1ASJVP5KSp_TmtDIeLWsIqTRbsDfCCkdNfZDMvPg84421fN73Lh7NkakoZsw-PxhAdjQcAoBGFcp5SdhSIqDm-257IJUknbswmVeQvgHktcLDR2G5Q3GLYwhy_U8K0LgjQm47872Hv39Jj88S7pOR5YZkrZRu0XbBMZqu5elOKW1IUn0b_6ibcSlhrD-eVDcEEw60hplJAUkSvOQ73KZGFHIw3i6fDed5Gp6VcIuCHtIHO6qZxdiEA1BgQA2SmEq8a9PWlTKKFidE9ZCkpjel_Tlh2_dJfpCc_zoZlGFnhwHfUS5wS44cTdPE2rq3bgIOmioxUt-GvLOU_H4Uup6OQklstxhkMYVgxNNVq6hCky0HEskf0erVCdctfzYC2o4kWpP1_oTwYADpKp52vdJFJ5ZKrBSpmxfEL_bM5tFYRz7_VJv9A686Wk35DRZbZH3OzMzI_YkzPnhvwGnG0fxFXpBOPj6D4ILLYDPpJqlllOfOPxzGUxAF0KHyBajr3mnmuM3EIZGxSgX1vFi1SmZqL9aK65paGhtZRsigc0Xr0ZZVCsFMXZAJpOQ0x2e5I91hTbo_UcmGDeAMNc9iB7XdP0jZyNwlYBYAllice1IYq5vcJ7WzymRfbOwDWPtv1FFef-lPm8Z12VyQsyCJDtJ84Q_6-j3xOsAWZZ5fdw.0822374907', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', NULL, 0, 'pay_rejected', 'settled', 1798289821551, 1798289821578, 1861361821578);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_UN8zZB-i-eicpVt0-JxFtw', '8e9pABVX1O7706XF.k4PviljmErjp36O6kuimfIPSAgJBan81HHb4utsQujuIMmP3TZ1sVOirBdRKIDAzOqxue1U6NQW4x0mzHKrCwukWKzCFwXcQdrSHRWIUQPSjUz4V2hpQH2sMrVNXRkxfBZfwiih-fQ-dHQwpQZwWb6bVajpBmUaoWAoTMCTd-bWxyv0liZ9cDwEMDEmTFUgG0NcnnIQCMmbc6q7w05L2plShlCvzivwk738qxmZzL3IoYVB51AobRjA0D7QIA_GreLuel_pGc5HDhdwpW_WUCpS2Ux0beEFzP_o3lLzmEBdnBRdIY4hFEyj07UgOxAlko6GUeQTbgnf5IN-pVdJ16oXsvl5PGIQS0ouXJOxP5rYhfqF5HBr9QR6SvAHD88KAucaBU_XcvBBHNlXzvE2D3yKjnl1cyNj48F8je9hcaJ56eXrOkoCxfa6PCPrJM4VJ9zi31oDCBRkNmldlpg-vezLrrPepiYMkB437813ThpkqdFouDqLMfkLaxrG6PFBam7oR49jBGG1iGSC5jh5wdOdalp526LEKMFApkSnOZbTvXj-geHtX5-LPI5bQ7OGjZTTDMehlvsGueGm2HMzSBz8VXvB0vUqFSQnfVZ6_50aU-lkDPwDvmbtXudwg_VF_8CsE6Vwk_I1WMASk78MLZi-6Xsg6XHxUPPJ_z1uJ-E8jA-nCBpqnOkPAbwJrpwGLj_wMKUyEKdKoQs6O5gerYQsacRE_quAAuJ6uFbEs4PjueKUDUiA1CQ9UCo4HOqBHcsC7txQjAnBUjQEyaf39zGiZeyxUYTwPucTkkKOdHaWETd-67aT3NS5Notcf38NiETZ04kZQ_esgCrsuym1NquKwHJrebS02kSV9teomqLRAxV3VK5PWQZcuhEbmbIDyXwFKCNMbQLuRkKIbtY5xIWTlyzqLp81mmc2pb08SB4XCs4PXE07tY6B-Nj_Z4UriJT3kaljlrsEe1VGP2gozFN6kEB_6dMw6i1rKIzjwXf7IJ8lB4EmhZb348gAyKO-veZfYuYuN3Rk8bT93YflXuy0l7mEg1YO9uI08STusRjMfONHUKXf4HFxkCZGT19XI0BAyfpctBpRXlAS_ww.0822374907', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'lease_QPG7BsWGff7qeAUgOxWJZg', 0, 'pay_unknown', 'sent', 1798289821315, 1798289821908, NULL);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_A19F96TvWeHSr2FyomyIDg', 'yphdYAsfjsdaLMMO.-z5jnnPakP4-g5ukPaC-qyJ-Hvqgh23oVWkUwZM7K-9Yp2Idc7KTIIiwx6LgHr76kvFk7YKERjNM5ber257paO9DujbHxkFvScEPr6GidQCLbkffyV47TMttw5TqrNJv121ciT0_tI0vUVEGCOB_KHDPDbo-OzV-7lPd_M2OS34hnFz_hqMk0lxY5sQXZNmn_Ml0oe9hp-8s5c7a-I6zGG6_yyK6AQICs9b1kCuuEdf1p1gHVWofj5LcsbEbXH3Su3tjpzKTkIUaP4E489CYPn6oa86Gs4KCUFpE1LN5B4fUiI_T2dfHw6sDveb7qgrTkbpVZ-Q4CgknBiQFIqVIp_Q7FHxYDYq2RzWVmJ6eLd3heuKNkSDwIzi1f7C8nea4vwo3DZr44TkhIYE53ATFc_1xKtrwby0e_fqZ1Qj9q_JI9ERhW-rHPuL9-V3Pjocw3RidwCaoRjWPIqmLX3X0T7WMlAbBsSi3dkZ8zociQ-pi7o5wcesigJPEXnLFagaic63qOW6YaJOtE25ANKZW1f9ABgkU075pqWv6OkAAeheL4B8X4Nnbfi88e_ykFS4nTpjbo-9OelS70iU6JSz1y0A7PvCi08E_teUYq-lo8ebsSAha6hMD31Yx3P5GpwdgDdiEjIcYBWWitVF6VH0tPKo1m_DO2ll9uRfwLe_IZ-NZ9R-SirL42EMRkcQUo6ErW8cNeKbaaXtgPAiEYWIHEFv6kYCVBCOusHSN63--naqOMDqhlgrR9zcaMWRHXjNuD0XZ0BSLzED-tyRcuL2S57zFaJfqMmxF_bb8DyWtjrRTSeKArQDAEfWSb1V4EnFmUmdCAsSspa4Ryv55NZKzthUo7FHH1jJb6kcaGo2bIliTcQ7ZZBwwsQiVm4RqYb6HWTr0sWVmPtRDnDPxgvOFxQ64V7abafBmt6YROmzEztnLZDZbf75NGSvjW1eWK3tRRrP96GGVbLtGP8eXrt4JGZgbgnVILk_U4WD7WrJIfqHfEh0snsNnl2TNeUmprilNQKtuZRl7fIZkyoCXDVyvw-jHEBsZIGza08sTE6vOuYi6JViOEHHPLKe-0Pqet12SacK7kjWVUAzN0B8a6lwaGd8WMQvYEgAwvgM88iUd-GvrJBHhSf2nNADTj_mA1hFAgJenNHurg5viWdrWZgccAQ7zJrDQ4bSUa7mU9V7AuKdopoWljS6pWJusc-7ZySBunEfSGrh3fCxr7QNrQdCftn0WXYzxoRGxhNcghMCmRAkLvmK4lRxePdkyGAR9-X4C4XVjjqsqhuiwNHMOvyybGm8.0822374907', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'lease_LMJxOo3vOGBGHz6qWvN1uw', 0, 'pay_standing', 'settled', 1798289821669, 1798289821708, 1861361821764);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_szix0LFrbMWkBuEmPHi3rg', '9Ngaq0KNcR4p8UdJ.NVHwlHslUcbYpDkeBkGmlfkvuvbqUDBtCIEw8yjmrPaqSMwJpBiw5pJ2YrHJsq15pd_l9_jQUez6aAbpnTWzyAbUByuzWOGnlj-ZIgv8eo78kyzlFKYKf00kQlmCHUj-TR_AkYyCcuvtJs1WGhLxrmRvR8cOW0pFIKlvdfsggnu8Tu-nKcsWMHR2AjsKHDjJRG0ykB-PxMsZ1Yc_5LvL92Rown2DKwSNJMmGMDGcM60YD0MNI8XUY50cQRLDzV49PR6loQP59BkcXpRci-0V5Oa-VLZb_Tuf2MK0--hmm5E29mpiPnhR8Yx_W3DPlyeDox2Jg2pver0LHVXcaN-q_L2rfa2mBx6CliQnZDdFIijUiZtxAnf8-AeKx0A0x4dTcO54mGPGFcaXlCYME41bWUAKPsNwpNJ111AW6rFiZ9tuT7Z7S9-bXBaFBokoHIf6ps1G00Wy3MWxFzTJhcL_KvyYqvh8pfBwEaKl_zG7OgqZbCmLiJC80Sha7Nk2sg5pU9QmtLj6tJpdBMKocbB8ZfPi617YLl4cODesK3k82pJmFydNddLjZnZOyLTKhPB-ygqBfjyTvjgZwjmzESWEMlHAIscHhBzo1e6UmH-alxvLbdMDsdBuCmn3XTBEh4sfohH0kEnH2Xsr5uhWaNKmJ2WLjohRdkcUoAbPfen6P9HvtX77wcBwb8pi9DJUvxO3Oz0Jm37J7_NXfbLXGIhxxEKXXG8fqYkF98i8fjURBMotF-1HXEfsRfboqO95cSWCNUcX86pbCLqojipSXr7fiq8y2joWstELdutt0IX3fNTfFgbN3f8NbjDxmuEONCdwFLqmFvQM9652yVs1kck8yvNOF8BPTotkOsDJX5DsweMU58vaOO7V8GCTgpPjKGbvaw_DTaCi2UvxHsXTAo7a4t_jGsg3Py6cZo-x0M2P5gwGhw3p3dOYy9_tMltmiBtdHkObY8uNXTRmbUZ17_XbnPn2meVOSLiZwgY-3mZ0R6CFGu0CWerSftbumNkogtqbuvwnWH7uwpvToZftFHgVIGQ-A3xc8ZwzK43Yz7pKfs2G8R-EiVLHTFVObek099deMxh_HQL88R2Jn61sYg.0822374907', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'lease_K9xXjND8KssciIq8ZspdCw', 0, 'pay_unheard', 'sent', 1798289821210, 1798289821787, NULL);
INSERT INTO papaver.papaver_agent_approvals VALUES ('https://agent.example/poppy/agent/client.json', 'apr_YxWfJpA4SOavBV0JM7SMAR', 'lnlw2wpxQXydtgLw._HIaL5tpcmhhsHhwwrkKSXx96syLrzs425lqr4vH2fhBGXtoHWo1Mq3q0HJqH9_YoYzQAA1ooFYSYOrVcofrdLUt04aj0a6C9VDr7wDWwJlk-rXwVIxpv7ujm5npllxma_7I4MnyjpYvUADOn9Y0V1QwqxGx0i-20w5sSCdL24F22fzb6zWB3oJvO0h9DE40lTGErsKV777mN9KPAioDN9ImAUgaXxQrES0Cu8MDxwXxitaAIA864JeQ7w8rgaU-gbfoTxAUqtidO2NJ9tRAADlEnZD-uAbbOJOWJVOhxG1a16Kn7oqMjbtFHcYKVhYvuSggWdzGx54CNlBB_wjoq5jOVk5d0yNZr_NEOF7Qnf9fbKwIhVhHd8cpIPTcbUbuZKGgNbDrVLaDzPOtGOtv_CtDsb8J8rYz0yjPx_O7N056pJFC8mKllXMJWAHNzzoOMMy1TdNGcf7Y6ctR8TU4CqTmmmjs82BtlA8Zb-_-IuY8YaYm3eF4ebCdAiDSDHKqWWlLv1x3xlY7oobhLy4fwcmLFcuL_zAnZkGwjETKy5W0EP9R6RiNoDigVRvfnCZfgDDyB6FeUWDyVwq-voL9LtlmQYTJ_ON2dUXqzZdU8VaxfxSCl63PpDFnyaPhnO1btG6a_mzMKZ7uTh0xLjNQdI2huRH6BxT6kH_9wwT5EbgKlz8TycASGaNgaZ_zaYvyZ6aWetWpAIB3uifxYQhzHzunsqUxD6i04rhpKjfC0Ta73PATGutt6qigvbU3QXh3_cWZakaTJCBt-uPtQWeFBjfVk6ioN7BUGnsyiv4xa74gEyVWWw8SDrnYnxIapoddmiRlVfOC5MIsRgHSQkNdur1Kthahkjp3M9qNSapWSzrm4hXwoFrzfXdFxgYp3FOr90ytauzHzbb6EA.0822374907', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', NULL, 0, 'conversation:op_Pcgxr9OVpoqYxd_gRpGaEQ', 'pending', 1798289823687, NULL, 1800881823687);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'request p5N7ZLjKpY8Dchu2us9ceMsjX-vg5wsbhM2ZVBRhoI4', 'B0mgGaZxMxmQvDh0.-qp_jw7pC9Y2R7v0oL1ZRBxqaPzGgJ7kqgKl1GZycaWa6nVNQNiuRNppLYsqXlQu6BjYvI1mqsCsTf6jc2dZZpP2Y6VPfYQvYLo-U_wwzNdqlLDRLKjStqKe4-S7_WPlVmyQAt7OKA.0822374907', 0, 1829825821994);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'cnv_erc8Gy-r7le4zTe1eS5JkA', 'Hw9dXsQK--Mz4Bnr.F1I3l0Tja6hXv67GSC_EofPybKZoN2uAVjXbX4mZmOnCfoHIqKoufILw13WXRvkzKKL909bcja01R8OEfqBzR70qPRz5hqxYC1R1yZGCO2S1QKE4mmi74Yl9MVrnY1phDUQNYYyfLXravyYKUTONhJVlRPwddVDTExtgoWcN9I3bMjF4xtVRnFmpkmT8r3sMkLp8luOzJXxRrUiOofFRM2W0ekO0b9bmif-mNVy7wkeoyBzSALm5MvHrq7-gIaKnQtzh-PUGSwE4o4GdDOiSn56TI9KpSYtb7p5VdlohQkhnN2xqFtqWSVqLGQ3qE8iV_pKwaWhMRECtv1mM89Jc6Q.0822374907', 1, 1829825823428);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'request sJ9EWCVpfCrnwqjo5CVB6RgzqqaYbh03Pqz3aEeADi8', 'GuiEIfs6gWHj0zSW.X3VbT0OHc_XTQuxJAvMlv9WQio44TpeKLMVP9wJvQdmlK4AcxVhVurH0ZLvJE7cznakC1-Fz9g5DVcfnL78B4qDn0sE0vbjABpr8VDAL53N5nbXKQBTrcZ-QgnNuCcNz8Vtx0uihnA.0822374907', 0, 1829825823430);
INSERT INTO papaver.papaver_agent_conversations VALUES ('https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'cnv_mXVrC6zzpGLEGENyzXpHBw', 's9u0jqJd-Oq3nlUe.eAkjPH_pVQVce6Cwn31l0pBIIRFCoTQ_lr3BdgamQrwSt8q1S3Mp8YJXIOyBu2ZXvnWBuxIbKwfzxG3j3TCk3i80J0OLRQECtTNr3uwo3iZpNhbBN-fxjWvrYJWfz3Aq7cayMmRY0fcRTOZFKMRGF-AHpwH9m5tJgnCWLIvfuJmamYKxvizgAtyJRvlEEy72kt_fk-t9-FgQFQUxwm2uJnuEJOBwjrD1f5pL9aZqVYYLsJTKpsUOo0mDw1TH1djy2hGpvej_qQmqnTpRD4TeG1A8Edd22O3M7oQXcogUWVd05rGBK40wsxmKO1JTvjBqSIpM88cwyH-k5qetza4nOFFDHYQTN98ItV1CuDd46jV0LuV_Ew.0822374907', 1, 1829825823695);
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'ada', 'shop.example', 'usr_tmFM0x8R5PzOyNHQ0n_xtw');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'cleo', 'shop.example', 'usr_KFJc0FEGWC0h7ZjxjwO4yw');
INSERT INTO papaver.papaver_agent_domains VALUES ('https://agent.example/poppy/agent/client.json', 'bob', 'shop.example', 'usr_1iKJvMtMlJgt6TurV_Wexw');
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_SIf8KeWLq3gaDoFt8e7Fqg', 'I_1hviG97riPj9xQ.Mz4zc8jdSmchMpOytX6dYclOYiuHp89FoJE-1sWnWqcx6xCFk3T_5LA0SXDyKuDXuuHKcbK4m1ngTJQ8dMRmHFBzSngNC8hdMWyEC7hPBMbnuW87VfSRs0wSpfnclYfnbLZkGD8FlcPsz3CphfbBmKTlDSiDBP1eNFfPUgjdj-YNwTh90TcU88_JfpNFL1KXUM7tRkNVjbikw1zuWrLGxacNifYlRHLtZV3Y_wyHlgIMyNIqZCBVlbvlI7zWueFVIYn3d5IU8mwFeRoZYxzfK3Y2iVT-3fyjFJEwk92MhDbicUjLVRWb6YaSykSAMwJ2A3mvvJ2MQ9by5Pf-FmDrqoLEAJKr1ozSQlLfmIoj3DjZA9arFk5Fzs_-O10xfMBvg3MtNgwqWlbfWRHfZIChH6Sxt5ChNcdnfcVf3KsjFuLatW7xE5qwAny5xdlCUdELxaZHdk4bgeZNd1ZledDBCAknxghPDy-szAfL1r77b6hIiEBX1zPZUx-FQGYcznHKPNVKlQN-Q4GFfOVM1VWyrewobClj_5lQurPMY_i1t5_T0I5Bwi3-mCWzGoTYHirkRb1lAUloblOnHj1ofZpfDKHwUuUutDrMkdzwSaIPEZyn7_2vx3zvnjSTUFK4wYzFyzsOh0VkMZRzmCwj_P8VM0OQq8HFEg08K_2e0B8ShWX7lYbsshD0YFB5m6DP4qqt1pclDc__x8w2miA6McgT7sgMb9JO4UV6pL3aZ98ybLt-I_ot8HSibpZc6sKapWs-SwzxKgwmvyU_rw.0822374907', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_grants VALUES ('https://agent.example/poppy/agent/client.json', 'grt_GnlBMmf2TBmWs3Mx7_uMyw', 'muK2_UA8RnltkuIh.mlfFBASQqK4hSO2RLhf5ppowTaiEl2Tr0ja-DGQLcyXBEgK8kDBM37NVMk9DeXBO9kbmtU6gAUsxQRdCK0VSiC8RYrV8KlUAUgKUlo2cCpjvFmb2aG7c8uSDn3nvEckN_bEPZLkurrE_wZD4gSQWv_hvfOXiQRB6XCyRL3TjY-vvAalherbvLjT1M2lHKQVlXrPjbiAe8U-yr_vOPGiZTplN7Sd2TPU4m4sVsw2hSuwoh2h-qjZb6BTduel2KXGp5ICcL5ygeFzUnL4RQamX43JcH2H1lf-uAIbfhtDIyOVvPMvD9uFhOIC_-1xbyxkVc2zs-UYYsMLmFK-QHdGYt8H40ESTlgwLtB26fuiqHzOX55HAqT7Nv-3pkA3IiVATX4oJWVEJMw3zN9h3WBYvuB3VEgTxGnjkVB3EgQTnA4KkClu51hlehcEAfoIMF-0PsW_kvSPPH91ZLyMZH0pl99d1cykUhPYqqkaew3wmQCM3CqFIkkN2lU55t5CCX1TV2YvxvUGWWys5Z6d_OT7z7NVR8ozsXL0Ned-rLx4mlsQWOfoUyER8-ulHirnlWKRVSpbHZoDOnQ61keObHdik_np205EHCf6gFehZ8TrbRHuftP6RCah_lKlv12TSFhl4bwk5wKYqhpgXAeUqdFf-tUiDObZ4jjmvTgQXiJN4mWMUzt3Bto005JjF94v7M8ZgYrwg_VAX0FPd0q8Tq1BFDKqD-dOMeaCarMH_-K9nQz1RNHML2tcHUzRNbCONtYIhWeBVofCl9x4NA5-iW0H5KVSw1stq-MW-CqhxKBwEYYv41Fnc66sMMIbj.0822374907', 'usr_KFJc0FEGWC0h7ZjxjwO4yw', NULL, 0, NULL, 0);
INSERT INTO papaver.papaver_agent_instructions VALUES ('https://agent.example/poppy/agent/client.json', 'ins_PUnoFiW0xWr8ugewjsFJcQ', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'pay_standing', 'LTF3OqugZ5ixBA1R.LTZ0nnk-cKDirjYf4KPKR_SolVB5myV-FXDKHeKo15jYfkpMGPtT38XCe_YbGniJeS57-9RLGZgEfZJLBrtzjc22uikE6EK5_xICCJ844uQvMCOoag-b-T_a3Cwn2D7Ff97CTdzQIAcuzJdoGLA6kommTNYRjKT1sz4Fi18avRqQLQ8LKZE_7VdCvPxs1E4m_YsJl-pTo4o9isYGgAZGMy2CbMX2T-z84OhVyq9lVqvbQDgWIJbJleWLZj3BSilxMWM95qztSgx2x79j4d-5H_x3b4fzdXNJtF22LCWVDFLTuGY5-YSHIhtb250YoA6OCblfsdA6AtXYBiVURwRTUDRSgpA5A6-KDt9BmrsnoWWS0jG5iSJIX8RZEh7d-fTsiRqcW4BDH_REx7k.0822374907', 1, 1798289821606);
INSERT INTO papaver.papaver_agent_keys VALUES ('https://agent.example/poppy/agent/client.json', 1, '{"kty":"EC","x":"JSSrAowOdLafjSONGzHyEO_OJ18TjBw2owt2VMbZo1U","y":"3Txrj9FkILVCcBYqQVkwdcwt6r3ZU_mbDPrPnAM1FXg","crv":"P-256","kid":"-xNt2TQbUd1qC5ct72zW6A_eewDFw6oBIawqUMqkOKc","alg":"ES256","use":"sig"}', '0ViewtS_bYser9K9.K-uAIYO-2GluYYT7b3sPjYeFk0Z04Qk_BJAwj6Xa_kAT7eKtSWfYKXMAEwSH9AYOPjeopqikKdIOJcvotSIN8wCQZOdIymO8umQwbkull0EKJhD8kunmAJcns2A4J5sXOc6r_gBv6BNaQnERuQhsV_6H8h6of53nVHWdREjDT4bV2DLRVC26v2HfGyLs7hqEEQ5u45U5IeFgz4im4NPMtK4inxaO7nmJ5ILf7tYwk3sP_L2K7CTTV0IJzfdeb0o4.0822374907', 0);
INSERT INTO papaver.papaver_agent_keys VALUES ('https://agent.example/poppy/agent/client.json', 2, '{"kty":"EC","x":"7Q7AUqcg5vvRUe3ox5MV8McT1NJfWndrg-Pu7gpk4Es","y":"-0RuVUtEyisihb5vlwoYmwzSxIdaKrbJV7Qk2Rz1ES0","crv":"P-256","kid":"G9ueTIKsoR8s51MB4mU7qMdlC5khBgUZFwxzb_NMNPQ","alg":"ES256","use":"sig"}', 'Q-GOQWob_WGaCGXm.zJO4vapHuPQExSFMKojueX72TewUYSA4bcslV8czcuYMU15EwOd8ZBPoycFrULqoOPjXEoj1KHRuK5FPlJ38bVlBIrLBW1_kUW3iRSqOmTECUJqs5YEVfkYR-VUd4eBIQ3btXT1qkBWWtgoAEx82sk-bybuPIa1zZlPFXKKrnYZI8zpQhnYWLpXoqKYaprc40vp8EG0mgo9J4j3y-e5SQvMp7h1b14dLmARoU78PS8HtUcCetKXYt8JO1IHYSGJO.0822374907', 1798290424083);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'cleo', 'https://shop.example', 'usr_KFJc0FEGWC0h7ZjxjwO4yw', 'grt_GnlBMmf2TBmWs3Mx7_uMyw', NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'bob', 'https://shop.example', 'usr_1iKJvMtMlJgt6TurV_Wexw', NULL, NULL);
INSERT INTO papaver.papaver_agent_links VALUES ('https://agent.example/poppy/agent/client.json', 'ada', 'https://shop.example', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'grt_SIf8KeWLq3gaDoFt8e7Fqg', NULL);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_DPBpjBE3tcCVUEgjctGgdg', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_KFJc0FEGWC0h7ZjxjwO4yw', '0.2 "operations";v="1" ', 'sid_WoWjtKNBVoUukxXkI5Y7Zw', 'lKvMXZqYhK4YFetc.BiPpwpb0lgGDe1rc2gzhMOjuHzZ6SpJPRa5T7T63ibmZXfcdSP7fp25e5QcwZJALZv4cA_XMocBS5Adf44H0V83hSwW0IIsEKkeyopTCvcDEuqdNB8cvIUY2VDgkCEGVblqGZwkJ9oaJd8q78wXLLwGQ8pNueu1RqZ_drMgp6FJDE7Wv-H_L1igjE0Nrfkt6BwCZNtQQHdyBOm5LE2Y-u-y8hVf9_2brbpnKv-wLCWXmGZchssqbL-2JALa1vvXTHNBZ0O1fZ9slBq1-pXNVnn1xeZsiX3h9vKGQRqyyczYZh_YVka2MZY-b82BHfY3KLmbcAgU2Ow41Ed6HPpEE1jJxCbOkiNlb4dN6lwCoglrujhEl7r7MRjeNKZcMIjddpoLD61NnaDpG-utzg1MglhSb2dLiUWcm0_EkZ25ur202iu3CNBa0grwHiV6BDHB5FMABYjv_8TpbO4O1atW6cQm2MhK9eCRNGIbw3IBELAD_kJO3H_2PH8EoK-Jyikx4OGcAincLFO4so7aq-m3Mci71n_CkRe1JYok.0822374907', NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" agt_bzi2trUn5UMYEgPevpn_Cg', 'sid_9qaq7x-9klFePHwtK4Sm7w', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sessions VALUES ('https://agent.example/poppy/agent/client.json', 'usr_1iKJvMtMlJgt6TurV_Wexw', '1.0 "operations";v="3", "links";v="1", "disclosures";v="1" ', 'sid_GsAd4bxxFN4zWDisw9js1A', NULL, NULL, 0);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_8nO98wpbr_Kpg6Rl37TOVrK0f2baCyNwCCSPV80LPmw', '51bAOuj2SORkZD67.nBT62WZgFdb4Z49XstrMLv2F-75V1hnKwiMewL1c6DGjhf38xdIyRsRXD4VxTvf9FzB6Wi4UP6Q3vXHUw5osr4vofeHKzay0tbvxL6Ac_7GIfehcbndk_ChowG_4kWVF_7EqaWi6z4yyejZQgCSdVlptVzt3kTD-IqhFUl0W6hHOsCo.0822374907', 'ada', 'ended', 0, 1798376220250);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_ai4WqaIF-ia-HSgStCjX8p1gK3XA_XHmpQUwz-rm9_U', '4AbnYIl-8z-5AQ6a.7cDfdntZ5L4fyiPaVlblobLC4SM-YPEcdeZSOJeGmeqnDtKZzu2mvMOPsXPnwETILcYrx0igm7hQ9rrkzX02hw-FzHPki7YcMr3Puq1maHA5iQfJJkyCmf7ZKkZdmKg3UN3uQBAKIqiqyFCKVCh0AVX_MA.0822374907', 'cleo', 'ended', 0, 1798376220889);
INSERT INTO papaver.papaver_agent_sign_ins VALUES ('https://agent.example/poppy/agent/client.json', 'sin_1hVExTm38PQGdyuTjZ_i4w', 'SZPt0ewDMSJHNQfA.Q3-L6vO-smA0dPwA4hK7ll-ZTAXS6slThZbcyn_NuxU9BgjUTO-djN81Q5vzqH5H4v4JhQsgHRabvlMPORcXtfPuc6GsA0VUlKCpgBLMBQ5j_Mtee6Ev1FUc0iXnoeZBRXhY4aXXoQ3Z6pRUXg6aEbzXY37fu_I7b_PT0xHxX4KB3lyWhVSOMTDWAgS74jndgbeqRtkCKt_inW_IXTkVQHGkBgnp5yReo_2pyfqnzh-rShYJemAT1jmXJxVYWJQTZ52BSnN6JYfuyUk_VjNpITN0r_whiXrsi6IoH3ncDA6Zm_Uv3v-hQnLFCihsOB2RmAERZhnrEI59iRydZyRL2N7F1J3qPA7nqPCC-t6J7O4Ahv8u-aTCK5UfDwA7n7oCd4U4FKYOG0AIVJs5dXajzSxL5rV_4_3K9RLJINDeU3WhACtyd4KkBc-P4M5mmtCiFzMZV9sl94UlO8hshoIti0_rGrt_tYxCfxdBVTtcpEC_AE_pz1i7C1rgB2EFcfnhIyn357RIe5nZHDt-n0f30YhjQk9yZFQOMxmBv4zdeHgHK8_yL88JfXp48pYH5oxB_jOPvB5S2PLKbqQbt6u_2MrUdavC91W7GMKhjxfEY2erU7rg73GGPbKcCsVXAxJNUFbe3qOtB3O6KOLU4HTwIbAlL2Lpci4dM_dhwaGVD2gjJdYEkzf7xbxmW4VC-Mp5izwNCHJTtRDlf35infvgl7nNibTul7yCdtZzx1BCUx_xoDsV5ZDvVmoJ_zy0BgfKJ4MJCLIkgrVMHsZsxVLbAvcJX9TFpwrr8UhA7b-lCResOmW66U9rFfmofRrUmf4nPi2XImmRsA_e07_PKZPvs9JmfxqtVD8t-rey56hbzUQeEPhPMD_kO7TQnHX07Uw-R0JElzGBGbl_1-gkW3plV5xh9mPN5X2nnyYO9P538ya5X-PSzHCnbxWcGYa0VG2q3LfKwVyJoXmHg7hltqrZXKMYdHhTeNu1TATdbUnonIZkoyPWfDPhwzkAUu7RN6bDL9DOPcHZ.0822374907', 'bob', 'pending', 1798289828813, 1798290423813);
INSERT INTO papaver.papaver_blocks VALUES ('https://shop.example', 1798289824074, 'i7ZjStUyF14ccGBj_Wm0Ur9RkX9hFQsU2mUAwBjPjfQ', 'spam.example', 'Sends spam.');
INSERT INTO papaver.papaver_browsers VALUES ('https://shop.example', 1798376223951, 'Xk5HCsFYkPmLVOYT_Vfg-GVbPxA42tqsC9FsLb3-Zno', 'joined', '{"pass":{"caller":{"agent":{"clientId":"https://agent.example/poppy/agent/client.json","domain":"agent.example","verified":true,"name":"Agent"},"session":{"id":"ses_7sjjngqYneaqE04J5tI_gw","userId":"usr_1iKJvMtMlJgt6TurV_Wexw"},"scopes":[]},"version":"1.0","extensions":[["operations","3"],["links","1"],["disclosures","1"]]},"sid":"sid_GsAd4bxxFN4zWDisw9js1A","wasSignedIn":false}');
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798290420015, 'request:ziDUdsg_wKSImcsVWKl9raIjEAx791Xsfh-Mkz7XziI', NULL, 'denied', 'https://agent.example/poppy/agent/client.json', NULL, '{"query":"response_type=code&client_id=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fclient.json&redirect_uri=https%3A%2F%2Fagent.example%2Fpoppy%2Fagent%2Fcallback&state=state_prmQGz-HqZLXIIBMdm6A1dM8hIGUNwjy75UngONL64g&scope=orders%3Aread+orders%3Awrite&dpop_jkt=4l6xAquIQCat4tERKQ6S6n4jPVISkBClstjPMCjfng4&code_challenge=98VGkTAWucwajPRZ0wxDe2mRdE7t0WuOkYadTZE6kK8&code_challenge_method=S256"}', NULL, 1, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798289880129, 'NygjAyXfk-BQJ2CsQRHPOaszuxt4UhEah8BqFfS6HQU', 'grt_nf5Lwdc-P9oXrNlrKDKZNg', 'approved', 'https://agent.example/poppy/agent/client.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/client.json","clientName":"Agent","account":"alice","scopes":["orders:read","orders:write"],"jkt":"4l6xAquIQCat4tERKQ6S6n4jPVISkBClstjPMCjfng4","redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"98VGkTAWucwajPRZ0wxDe2mRdE7t0WuOkYadTZE6kK8"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798289880606, 'EXOVGXK9iW4CaK2eGMWpqiZ-cukoLJBrq7Mkvr_vfoY', 'grt_MlGBg7MdLdBwC-nAa-bnRQ', 'approved', 'https://agent.example/poppy/agent/session-tokens.json', 'alice', '{"clientId":"https://agent.example/poppy/agent/session-tokens.json","clientName":"Agent","account":"alice","scopes":["orders:read"],"redirectUri":"https://agent.example/poppy/agent/callback","codeChallenge":"H5xlkHljZyI5yI2QR6YU4mHl1yMZ7jeU3BSdBsxj0y4"}', NULL, 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798290423812, 'device:pr1-oEv1OlPZy0olopYZ7WsEqQy7sBt9xKGY14LQM80', NULL, 'pending', 'https://agent.example/poppy/agent/client.json', NULL, '{"scopes":["orders:read","orders:write"]}', 'user:3UQNwSF3igCXdhp0Ydk7sMu4L8BoK49PRiPAv10gflM', 0, 0);
INSERT INTO papaver.papaver_codes VALUES ('https://shop.example', 1798289883879, 'YRaGSNvIHCIC8soBvRt5B_Ic0zj5Piz1T5PWSlf9F5I', 'grt_DLQvx2AnHGd54mRbJHirQg', 'approved', 'app.WyJhcHBfZ1huWUZlSnprQTU3dlpubHFwS0FLQSIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.IobtQnSmN_PmnXTUmW2n5Al13UysNaXT_k3KhIPnZgg', 'alice', '{"clientId":"app.WyJhcHBfZ1huWUZlSnprQTU3dlpubHFwS0FLQSIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.IobtQnSmN_PmnXTUmW2n5Al13UysNaXT_k3KhIPnZgg","clientName":"App","account":"alice","scopes":["orders:read"],"resources":["https://shop.example/poppy/mcp"],"redirectUri":"https://client.example/","codeChallenge":"ynGSBXAJ2givQPdOgmA05Bj9rb5ErWM7DpwmHsLg9lM"}', NULL, 0, 0);
INSERT INTO papaver.papaver_companies VALUES ('https://shop.example', 'https://shop.example', NULL, 2592000000);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1800881822305, 'https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'alice', 'cnv_erc8Gy-r7le4zTe1eS5JkA', '{"id":"cnv_erc8Gy-r7le4zTe1eS5JkA","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_tmFM0x8R5PzOyNHQ0n_xtw","members":[{"id":"cnv_erc8Gy-r7le4zTe1eS5JkA","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{"locale":"de-CH"},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_C1L3Oal9Q_3xEbbet8OtJQ', NULL, NULL);
INSERT INTO papaver.papaver_conversations VALUES ('https://shop.example', 1800881823640, 'https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', 'alice', 'cnv_mXVrC6zzpGLEGENyzXpHBw', '{"id":"cnv_mXVrC6zzpGLEGENyzXpHBw","clientId":"https://agent.example/poppy/agent/client.json","userId":"usr_tmFM0x8R5PzOyNHQ0n_xtw","members":[{"id":"cnv_mXVrC6zzpGLEGENyzXpHBw","seq":4,"shown":2,"requests":1,"handoff":"none","responder":"agent","closed":false,"context":{},"queue":[],"reported":{}}],"invitations":{},"account":{"id":"alice","scopes":["orders:read","orders:write"]}}', 'v_G8BdCMWnDN3xseBAFBmxIw', NULL, NULL);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289879769, '["unverifiedRequests","fetch","unknown"]', 3);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289880392, '["requestsPerClient","https://agent.example/poppy/agent/session-tokens.json"]', 6);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289880415, '["requestsPerUser","https://agent.example/poppy/agent/session-tokens.json","usr_KFJc0FEGWC0h7ZjxjwO4yw"]', 5);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289883791, '["newSessions","account","alice"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289879986, '["newSignIns","unknown"]', 2);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289883835, '["unverifiedRequests","registration","unknown"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289883885, '["unverifiedRequests","keyless","unknown"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289883948, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_1iKJvMtMlJgt6TurV_Wexw"]', 1);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289879830, '["newSessions","unknown"]', 3);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289880011, '["unverifiedRequests","page","unknown"]', 11);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289879810, '["requestsPerClient","https://agent.example/poppy/agent/client.json"]', 26);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289879810, '["requestsPerUser","https://agent.example/poppy/agent/client.json","usr_tmFM0x8R5PzOyNHQ0n_xtw"]', 22);
INSERT INTO papaver.papaver_counters VALUES ('https://shop.example', 1798289884059, '["unverifiedRequests","feedback","unknown"]', 1);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_erc8Gy-r7le4zTe1eS5JkA', 1, 'message', '{"type":"message","message":{"id":"first","role":"user","author":{"type":"agent"},"text":"Grüße 🌺\u0000","context":{"locale":"de-CH"}}}', 1798289822041);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_erc8Gy-r7le4zTe1eS5JkA', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798289822041);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_erc8Gy-r7le4zTe1eS5JkA', 3, 'message', '{"type":"message","message":{"id":"msg_4PeCGxU8_Vc5IZFSb6Dr6w","role":"company","author":{"type":"agent"},"as_of_request":"first","text":"de-CH: Grüße 🌺\u0000","extensions":{}}}', 1798289822279);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_erc8Gy-r7le4zTe1eS5JkA', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798289822305);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_mXVrC6zzpGLEGENyzXpHBw', 1, 'message', '{"type":"message","message":{"id":"req_n-pVt8v3IiIpaGB5gipVRA","role":"user","author":{"type":"agent"},"text":"Pay."}}', 1798289823479);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_mXVrC6zzpGLEGENyzXpHBw', 2, 'working', '{"type":"working","working":true,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798289823479);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_mXVrC6zzpGLEGENyzXpHBw', 3, 'message', '{"type":"message","message":{"id":"msg_67hPrjNFgvvSJbq6SJCnwA","role":"company","author":{"type":"agent"},"as_of_request":"req_n-pVt8v3IiIpaGB5gipVRA","text":"Pay 9.\n\nI will do this once it is approved.","extensions":{"operations":{"operation":{"operation_id":"op_Pcgxr9OVpoqYxd_gRpGaEQ","revision":"rev_MKuDuXJNTjJ1GyovWmy58w","summary":"Pay 9.","terms":{"amount":9},"expires_at":"2026-12-26T13:12:03.566Z"}}}}}', 1798289823601);
INSERT INTO papaver.papaver_events VALUES ('https://shop.example', 'cnv_mXVrC6zzpGLEGENyzXpHBw', 4, 'working', '{"type":"working","working":false,"performing":false,"handoff":"none","responder":"agent","closed":false}', 1798289823640);
INSERT INTO papaver.papaver_feedback VALUES ('https://shop.example', 1798289824065, 'fbk_rMPTT5N9E8sgFvQrdRYi0A', 'https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', NULL, '{"task":"Gift wrap","description":"Wrap an order."}');
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806065820190, 'grt_nf5Lwdc-P9oXrNlrKDKZNg', 'https://agent.example/poppy/agent/client.json', 'Agent', 'alice', NULL, 'orders:read orders:write', NULL, '4l6xAquIQCat4tERKQ6S6n4jPVISkBClstjPMCjfng4', 0, 1798289820190, 0, 0, 'n_Zy-RRNKHnAnJ5759TBZ0wQ', 1798289820190, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806065820808, 'grt_MlGBg7MdLdBwC-nAa-bnRQ', 'https://agent.example/poppy/agent/session-tokens.json', 'Agent', 'alice', 'usr_KFJc0FEGWC0h7ZjxjwO4yw', 'orders:read', NULL, NULL, 0, 1798289820808, 0, 0, 'n_kEt_Jtu9uSYiMUcZG6lF_Q', 1798289820808, NULL);
INSERT INTO papaver.papaver_grants VALUES ('https://shop.example', 1806065823894, 'grt_DLQvx2AnHGd54mRbJHirQg', 'app.WyJhcHBfZ1huWUZlSnprQTU3dlpubHFwS0FLQSIsIkFwcCIsImh0dHBzOi8vY2xpZW50LmV4YW1wbGUvIl0.IobtQnSmN_PmnXTUmW2n5Al13UysNaXT_k3KhIPnZgg', 'App', 'alice', NULL, 'orders:read', '["https://shop.example/poppy/mcp"]', NULL, 0, 1798289823894, 0, 0, 'n_lq0jsyRoYtE4EMWP9Y18-w', 1798289823894, NULL);
INSERT INTO papaver.papaver_migrations VALUES (1);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290721042, 'op_tEUJ7I4p2QkXG1PBy3NMBg', 'https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', NULL, 'alice', 'openapi', 'pay_pending', 'rev_xEZFks5wUeGeJnF6kM8utA', '{"input":{"amount":1},"summary":"Pay 1.","terms":{"amount":1},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798377121042);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290721112, 'op_V-ixsC2nnz2v-4-mDL0Fog', 'https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', NULL, 'alice', 'openapi', 'pay_settled', 'rev_RrBIpF-ZwhWx8hxqHCxBUg', '{"input":{"amount":2},"summary":"Pay 2.","terms":{"amount":2},"basis":{"price":1}}', 'settled', '{"operation_id":"op_V-ixsC2nnz2v-4-mDL0Fog","revision":"rev_RrBIpF-ZwhWx8hxqHCxBUg","approver":"user","approved_at":1798289821,"reference":"apr_Rh5ude2fPM0ZElHWt0Qo4A"}', NULL, NULL, NULL, 1798289821462, NULL, '{"kind":"done","result":{"account":"alice","paid":2}}', 1800882721112);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290721537, 'op_hfcRl3hrV_cwsmrmW47IXQ', 'https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', NULL, 'alice', 'openapi', 'pay_rejected', 'rev_ZMge4Iph11LRd8nJLlt5fw', '{"input":{"amount":5},"summary":"Pay 5.","terms":{"amount":5},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798377121537);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290721659, 'op_kQ9yPhEXVbnDZ7UGI8dRHA', 'https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', NULL, 'alice', 'openapi', 'pay_standing', 'rev_l3RpEOZgQ7z1P3c6vyaUFw', '{"input":{"amount":6},"summary":"Pay 6.","terms":{"amount":6},"basis":{"price":1}}', 'settled', '{"operation_id":"op_kQ9yPhEXVbnDZ7UGI8dRHA","revision":"rev_l3RpEOZgQ7z1P3c6vyaUFw","approver":"agent","approved_at":1798289821,"reference":"apr_A19F96TvWeHSr2FyomyIDg"}', NULL, NULL, NULL, 1798289821754, NULL, '{"kind":"done","result":{"account":"alice","paid":6}}', 1800882721659);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290721195, 'op_Uu9m_X4ttTp4-a95kKkl6A', 'https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', NULL, 'alice', 'openapi', 'pay_unheard', 'rev_12wT0TjWC7DZQcF66P_ycw', '{"input":{"amount":3},"summary":"Pay 3.","terms":{"amount":3},"basis":{"price":1}}', 'settled', '{"operation_id":"op_Uu9m_X4ttTp4-a95kKkl6A","revision":"rev_12wT0TjWC7DZQcF66P_ycw","approver":"user","approved_at":1798289821,"reference":"apr_szix0LFrbMWkBuEmPHi3rg"}', NULL, NULL, NULL, 1798289821859, NULL, '{"kind":"done","result":{"account":"alice","paid":3}}', 1800882721195);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290723566, 'op_Pcgxr9OVpoqYxd_gRpGaEQ', 'https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', NULL, 'alice', 'conversation cnv_mXVrC6zzpGLEGENyzXpHBw', 'pay_pending', 'rev_MKuDuXJNTjJ1GyovWmy58w', '{"input":{"amount":9},"summary":"Pay 9.","terms":{"amount":9},"basis":{"price":1}}', 'proposed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798377123566);
INSERT INTO papaver.papaver_operations VALUES ('https://shop.example', 1798290721291, 'op_QpZkIixXsmsGi3uTw3JFCA', 'https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', NULL, 'alice', 'openapi', 'pay_unknown', 'rev_67V20S485AdyRUhiPJG19g', '{"input":{"amount":4},"summary":"Pay 4.","terms":{"amount":4},"basis":{"price":1}}', 'unknown', '{"operation_id":"op_QpZkIixXsmsGi3uTw3JFCA","revision":"rev_67V20S485AdyRUhiPJG19g","approver":"user","approved_at":1798289821,"reference":"apr_UN8zZB-i-eicpVt0-JxFtw"}', NULL, NULL, NULL, 1798289821970, 1798289884132, NULL, NULL);
INSERT INTO papaver.papaver_provider_tokens VALUES ('https://shop.example', 'alice', 'v_Zbjs6e6HFnIEaBsbuH86sQ', 'ZNkNcC28QFDAu68a.b492o_Rue4Wnp1uDJBsaRJs0QyKfhAbqyzFLMNa2UGe2Yr2NaOMbccavDPOyEMG07h9_VQP8ocAuvbQomsY0b_tvFkX9sUPwIROtUWmvyi94TmV0e4I693-r9etkSfq2jrXMSfTRlyRsdSPXSf1uouUJkhNh.1788063252', 0, 1798291320064);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806066000000, 'zWXnKj4aBvOgHZrHb74Ko3hASNrbVWln6vt1tYErT8Q', 'grt_nf5Lwdc-P9oXrNlrKDKZNg', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806066000000, 'YIpIl0GcmcyFSvYUyMsWSTbNCzaRD6ghLFQegxtgWOs', 'grt_MlGBg7MdLdBwC-nAa-bnRQ', 0);
INSERT INTO papaver.papaver_refresh_tokens VALUES ('https://shop.example', 1806066000000, 'Gr7fA2aIp2R6CFsuyDylw-Xy4unGS3U2tdRSvwiZxWw', 'grt_DLQvx2AnHGd54mRbJHirQg', 0);
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289909000, 'f87Ua035f_htbrTvh1DjpnwrkHn3S42qmqqgpZvRECY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289909000, '8lJrlOd5TquS8LASP1VqBzWUgvDnLIegkNQmTxshO5w');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289909000, 'Mw-b9UNqTArv1hGBidEbgh0IarC4n2-cnsYYyGPthDU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289909000, 'Cp78dy-sOXU3Xw_a6Yw7DKVat3UIQTlGUo8wT56YtoA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289910000, 'AqdwtIZL_75F9nENAvXNfAi2A7jYqbh_CUDYQg85vuI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289910000, 'lASvfM66Mr42cusVLcsyPIvfQQIBqu3qCu81yfuSQic');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289910000, 'IjARgDE0rEDmFtiS9V7zkxTH510-ZtQG2TUh_1ZI1Go');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289910000, 'jg1bOzYeEOQNNZYgsUCv8kjp-4bb-9yynpg_CPbWJZU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289910000, '5Pi0jQo0qLVb9N35mGnLdmV7l_HLfIM14cS7g8ZsCPk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289910000, 'iVoSztEqA08ZYiak-Pol11FAdpZFs8UO_YW7gyyl0lg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289910000, 'A7SjpHVmG6J1tdsY3R9hGEZgV_k8mucYFbmV31d9AcQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289910000, '3vM4HBgc3NKiNyKKb4TENBw-cDapM8XX-BwSj4lVMX0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289910000, 'xPgcch9Sa2piO2hd8w5LE5c2MyvQPW0HtOVSIpPRiPw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289910000, 'pCVkkhGvWn7J005KGtmUOW6HE4IETrcdFP6L5O6L5W4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289910000, 'gJPVUkCNCEAN9zWlwJGm5_g-mo5PWkZpnNXfl2R130c');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289910000, 'HCb2QIduEGjOR8gNqAUqFzbe6p39Grl1mn1sbYl26u4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, '3_XeDjg4STX21svvwN3BDxu2jcczlA2hAVQSSrQnwMI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, '1Ykd0zBaMJns-6gYqlnzcx1TepKHGwH0iiIXeabPxUk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'aBUy5I_v12B6mf-h09v3tUrILK8GR_0CxihbdzQr5bs');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'sAML_Pd8EiESDsVGrUtiu-bUFzn5H_iOSsMJ94hHUWU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'baAf64AxooaSYfVMb0EtgFONQ1xd4GmzX05RULMgobY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'iec2Eb4388LiwIIcUNP1qYwsin8UR3vHNE_6lx89U_I');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, '_kzCJQa_bBYkyffAvEpBrxlHR_NSYFJEu8AfH6laaGI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, '-fMX1jqKMeu84U--6PGVzukkrYIBWYJq5LqRf5Tgf7k');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'K2VdKZoBqu_TThI_DuwL95AEWTaY3nyDJwoFt6QAojk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'CjA31XhOt01nxd8laEqclo6l3Etbzs9_komZhmqcqEg');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'FKqfk5xsiwqm2W7c5OQKsx_BSNhJyj7OWJ6nOx8ZRHk');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'K6fLXwLguzLNjUiosJtjCl3mfHl5m2Sr3frsfXPTSsw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'p7IeMQuKnpOACjurUzDwuiU--Us-OesJxEnCK7ORPcc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'f1PvKr-ubpxERjFAvyqq0IHbGHnYjJnOzcA9yUdkdeM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'v5G248Z4PAK4uFac5Yv-uksf4m9pyOzIYIwu4MyDWoE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'jHTXHyZxlRhwqc_AA73X_XgPxEKP9ndPQD89FiCC4mA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'M3zVC9JnTTlGkCLwPFO_DPok3zGEqgpeqd8D7ujS3MA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289911000, 'BVMc_O14uH8nOQT6Gjc78mTGTUictrRyhPs6pCU1NNI');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289912000, 'QQuvMr8ycfyAhgH5HlLSnu_j1vP6uylF76rSmi-WpyE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289912000, '-EYOS1GgOLuP98nKYtC6o5FYlEAuMNXRbXNnrzyQwFM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289912000, 'xi15IPngo52xTiPnEmie7h4DUYJqH3-95e7usj6bJF4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289912000, 'kTJYpJ-CrHfMjJ2pKIJZ82oIZiO1yiGnwMUlZsIXhfc');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289912000, 'D-LjdEBz3ADQ1bGhfCommHnYOcYbo9HAQU7LqGXURLA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289912000, 'XvyfkMa4LpjzZtAOffy8SS0HOEqUX8OTMRlAuXNrOkY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, 'r0aCmfuxOIeMEr7FOerfMqXHiVNOP14p1WPS0gFy6TY');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, 'nqSQX0dAkeLHrnnlyWOoWKtHVcV9X8sCoJ8QF0C88Kw');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, 'NGhaDqNFKO1OWRVJkQ1NwIdliXxVgejswuBMEDfWiS4');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, 'tP7OBn5mhMSXs3Ar2ys8SwNud4YFOoblPayso3UIrPo');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, '9v2lECYTSEfdX8PIbd6Qkdvw3aOMNV8bLcRu8f6RocE');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, '7FNN0EYTkRj3-Tks3zIQFyhxS3R2GaY-06JsH96Rd-w');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, 'UA75Y9sJ5SORw1NAwqF3DEef_hVTzBYEjOFyMnUisoQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, 'Wnsm29f6p5NUNI4DwrivcdWqGRbzj22-4PRrX2hJ6GA');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, 'ogtLT3yJ0Fckq9DHNbC-uhfWU2ZPUHbX_2-OXV-s4JQ');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, 'ppMva9Ce0YU_ZehDcYGtyFrJyrRsA4vFmW0ozzcUhq0');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, 'Sc76ucqug1LlHRtl9EVlEpMTSkQG-0DKPChhbyIzZmU');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, 'fn2a2lyBd2Wwc2RSjUTeLPj8S5lgLRQtqZS0KqaCQDM');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289913000, '6kSBZQeaY0D5dQjCI4MvmfppzD6xHUK4DaOiwhk7c_w');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289914000, '-GNxOdknOg-an7CFmgDI7ygf-X_3Wnf4Sez0FO-ry9o');
INSERT INTO papaver.papaver_replays VALUES ('https://shop.example', 1798289914000, 'gi6OzxXHF4jjwZTUCtPmYG--tJDDlrldH6VzJP7f1nM');
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_erc8Gy-r7le4zTe1eS5JkA', 'zzIoBtW7rljrRXQLm4eS6qJH37JUmXpwGVjQit82qrc', 'cnv_erc8Gy-r7le4zTe1eS5JkA', 'zGH_T-zxr-cYCCZH5y6lD3qqDhIWzPZcLMO3DRSnxZA', 'v_jDI0Azpod4664X0Tmzgz4w', NULL, NULL);
INSERT INTO papaver.papaver_requests VALUES ('https://shop.example', 'cnv_mXVrC6zzpGLEGENyzXpHBw', 'O5k-d5eL4JicT91SXgnj8c6AjMQNy744x-0wsRGaiJo', 'cnv_mXVrC6zzpGLEGENyzXpHBw', 'eR5vloRt4ltrQlmh-wLLE-rrgkC80SeUSurc06fXXx4', 'v_0nAGr04tO7B0OXMRceB42Q', NULL, NULL);
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798293420422, 'ThzVVWmXb5afP7pQZhICkShKtQJWG8tCNYjJvte4sls', NULL, 'ses02_6eMGX2hYdrr4MW2akwB4rg', '', 'https://shop.example/poppy/v0.2/mcp', NULL);
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798293420741, 'ZIdGFqGBiY1soqSX3pZCLw9Wt0ZDAZ6ulH6LYSRiOfQ', NULL, 'ses02_6eMGX2hYdrr4MW2akwB4rg', '', NULL, 'g_6nSLKt7OFje9qOx5xDjwu98tfX7ENFBzcMZJeM6vM');
INSERT INTO papaver.papaver_session_tokens VALUES ('https://shop.example', 1798293420825, 'HLsRkuf-aMdwMeHijq75BNiUuzEr85-FZAnsQVAExa4', 'grt_MlGBg7MdLdBwC-nAa-bnRQ', 'ses02_6eMGX2hYdrr4MW2akwB4rg', 'orders:read', NULL, 'g_6nSLKt7OFje9qOx5xDjwu98tfX7ENFBzcMZJeM6vM');
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798376220825, 'https://agent.example/poppy/agent/session-tokens.json', 'usr_KFJc0FEGWC0h7ZjxjwO4yw', 'ses02_6eMGX2hYdrr4MW2akwB4rg', 'ses02_6eMGX2hYdrr4MW2akwB4rg', NULL, 'alice', 'grt_MlGBg7MdLdBwC-nAa-bnRQ');
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798376221031, 'https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', ' sid_DPBpjBE3tcCVUEgjctGgdg', 'ses_YOn5Pv6t3IRDr5IJuxJhBA', NULL, 'alice', NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798376223786, 'https://agent.example/poppy/agent/client.json', 'usr_tmFM0x8R5PzOyNHQ0n_xtw', ' sid_9qaq7x-9klFePHwtK4Sm7w', 'ses_jVtEA0URLcMu-m-GhTg1TA', 'agt_bzi2trUn5UMYEgPevpn_Cg', 'alice', NULL);
INSERT INTO papaver.papaver_sessions VALUES ('https://shop.example', 1798376223951, 'https://agent.example/poppy/agent/client.json', 'usr_1iKJvMtMlJgt6TurV_Wexw', ' sid_GsAd4bxxFN4zWDisw9js1A', 'ses_7sjjngqYneaqE04J5tI_gw', NULL, NULL, NULL);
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
