import type { Occupation } from "./occupations";

/** `cues` are comma-separated words and phrases. A trailing `*` stands for any ending. */
export type Topic = { category: string; occupation: Occupation; cues: string };

/** The categories that can be inferred. Of two that fit equally, the earlier wins. */
export const TOPICS: Topic[] = [
  {
    category: "security",
    occupation: "security-engineers",
    cues: `security, vulnerab*, threat*, owasp, cve, pentest*, penetration, exploit*, malware, forensic*, xss, csrf,
      sast, secrets, encrypt*, cryptograph*, hardening, attack*, compliance, gdpr, pci, rbac, least privilege,
      phishing, reverse engineering, mtls, 安全, 漏洞, セキュリティ, 脆弱性, 보안, 취약점`,
  },
  {
    category: "testing",
    occupation: "software-developers",
    cues: `testing, unit test*, tests, tdd, test driven, jest, pytest, junit, playwright, cypress, e2e, coverage,
      debug*, bug, bugs, flaky, 测试, 调试, テスト, デバッグ, 테스트`,
  },
  {
    category: "frontend",
    occupation: "software-developers",
    cues: `frontend, react, vue, svelte, angular, next js, nextjs, css, tailwind, html, ui, component*, ios,
      android, swiftui, flutter, mobile, native, web app*, accessibility, 前端, フロントエンド, 프론트엔드`,
  },
  {
    category: "databases",
    occupation: "software-developers",
    cues: `database*, postgres*, mysql, sqlite, mongodb, redis, orm, schema, indexes, migrations,
      数据库, データベース, 데이터베이스`,
  },
  {
    category: "development",
    occupation: "software-developers",
    cues: `code, coding, codebase, refactor*, git, github, commit*, branch*, pull request*, code review, api, apis,
      sdk*, backend, typescript, javascript, java, rust, golang, dotnet, python, architecture, implementation,
      developer*, development, programming, compiler, mcp, graphql, 代码, 开发, コード, 実装, 開発, 코드, 개발`,
  },
  {
    category: "devops",
    occupation: "devops-engineers",
    cues: `devops, deploy*, kubernetes, k8s, helm, docker*, container*, terraform, ansible, bicep, ci, ci cd,
      github actions, gitops, infrastructure, provision*, cloud, aws, azure, gcp, linux, nginx, service mesh,
      部署, 运维, デプロイ, インフラ, 배포, 인프라`,
  },
  {
    category: "monitoring",
    occupation: "devops-engineers",
    cues: `observability, monitoring, prometheus, grafana, telemetry, opentelemetry, tracing, incident*, on call,
      postmortem*, runbook*, slo, slos, sre, outage*, alerting, 监控, 監視, 모니터링`,
  },
  {
    category: "machine-learning",
    occupation: "data-scientists",
    cues: `machine learning, deep learning, ml, mlops, neural, pytorch, tensorflow, scikit*, embedding*, rag, llm,
      fine tun*, model training, nlp, classification, reinforcement learning, 机器学习, 機械学習, 머신러닝`,
  },
  {
    category: "data",
    occupation: "data-scientists",
    cues: `data analysis, data science, data quality, data pipeline*, dataset*, dataframe*, pandas, numpy, jupyter,
      statistic*, regression, bayesian, time series, visuali*, plot*, etl, dbt, spark, airflow, warehouse, sql,
      数据分析, 统计, データ分析, 統計, 데이터, 통계`,
  },
  {
    category: "science",
    occupation: "data-scientists",
    cues: `scientific, genom*, gene, genes, protein*, molecul*, bioinformatic*, biolog*, chemi*, clinical, drug,
      medical, quantum, physics, simulation*, literature, laborator*, academic, 论文, 論文, 논문`,
  },
  {
    category: "product",
    occupation: "product-managers",
    cues: `product manage*, product strategy, product vision, product, prd, roadmap*, backlog, user stor*, sprint*,
      prioriti*, okr*, stakeholder*, persona, personas, jtbd, user research, interview*, retrospective,
      acceptance criteria, feature request*, assumptions, 产品, 需求, プロダクト, 要件, 기획`,
  },
  {
    category: "marketing",
    occupation: "marketing-professionals",
    cues: `marketing, seo, campaign*, ads, advertis*, conversion rate*, cro, landing page*, funnel*, growth,
      copywriting, positioning, go to market, gtm, leads, outreach, sales, referral*, churn, audience*, brand*,
      营销, 广告, マーケティング, 広告, 마케팅, 광고`,
  },
  {
    category: "writing",
    occupation: "content-creators",
    cues: `blog*, article*, newsletter*, proofread*, grammar, prose, essay*, storytelling, editorial, translat*,
      writing, documentation, docx, pdf, word document*, transcript*, social media, 写作, 文档, 翻译, 文章, 記事,
      翻訳, 글쓰기, 번역, 문서`,
  },
  {
    category: "media",
    occupation: "content-creators",
    cues: `video*, podcast*, audio, music, youtube, image*, photo*, illustration*, art, poster*, gif*, slide*,
      presentation*, pptx, infographic*, typography, 视频, 图片, 幻灯片, 動画, 画像, スライド, 영상, 이미지`,
  },
  {
    category: "business",
    occupation: "business-analysts",
    cues: `business, financ*, revenue, budget*, forecast*, kpi*, swot, market siz*, competitive, accounting,
      invoice*, tax, invest, investment*, investor*, stock*, valuation, excel, xlsx, spreadsheet*, power bi,
      dashboard*, legal, 财务, 表格, 报表, 財務, 会計, 주식, 세금, 재무, 부동산, 법률`,
  },
  {
    category: "productivity",
    occupation: "business-analysts",
    cues: `calendar*, meeting*, agenda*, inbox, todo, reminder*, approval*, booking, 日程, 会议, 审批, 邮件, 任务,
      会議, 일정, 회의, 예약`,
  },
];
