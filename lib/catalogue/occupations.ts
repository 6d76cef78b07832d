export const OCCUPATION_SLUGS = [
  "software-developers",
  "data-scientists",
  "product-managers",
  "devops-engineers",
  "security-engineers",
  "content-creators",
  "marketing-professionals",
  "business-analysts",
] as const;
export type Occupation = (typeof OCCUPATION_SLUGS)[number];

export const OCCUPATION_NAMES: Record<Occupation, string> = {
  "software-developers": "Software Developers",
  "data-scientists": "Data Scientists",
  "product-managers": "Product Managers",
  "devops-engineers": "DevOps Engineers",
  "security-engineers": "Security Engineers",
  "content-creators": "Content Creators",
  "marketing-professionals": "Marketing Professionals",
  "business-analysts": "Business Analysts",
};
