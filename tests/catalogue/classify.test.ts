import { classify } from "@/lib/catalogue/classify";

const skill = (name: string, description: string, body = "") => ({ name, description, tags: [], body });

test.each([
  ["rename-symbols", "Refactor a TypeScript codebase safely.", "development", "software-developers"],
  ["churn-model", "Fit a regression to a pandas DataFrame.", "data", "data-scientists"],
  ["Quarter planner", "Turn a backlog into a roadmap.", "product", "product-managers"],
  ["ship-it", "Deploy containers to Kubernetes.", "devops", "devops-engineers"],
  ["Weak spots", "Find vulnerabilities and model threats.", "security", "security-engineers"],
  ["Red pen", "Proofread a blog article.", "writing", "content-creators"],
  ["Rank higher", "Plan an SEO campaign.", "marketing", "marketing-professionals"],
  ["Runway", "Forecast revenue in a spreadsheet.", "business", "business-analysts"],
  ["助手", "把服务部署到Kubernetes集群", "devops", "devops-engineers"],
  ["Special start", "Particular guidance on circles.", "general", "software-developers"],
])("%s: %s is %s, for %s", (name, description, category, occupation) => {
  expect(classify(skill(name, description))).toEqual({ category, occupation });
});

test("the listing outweighs what the body mentions in passing", () => {
  const body = "Commit the code to git, then call the API from Python. ".repeat(50);
  expect(classify(skill("seo-audit", "Improve a landing page.", body)).category).toBe("marketing");
});
