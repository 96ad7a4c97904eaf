// The part of the validator that validate.js uses. The package has no types of its own.
declare module "gltf-validator" {
  interface Issue {
    code: string;
    message: string;
    severity: number;
    pointer?: string;
    offset?: number;
  }

  export function validateBytes(
    bytes: Uint8Array,
    options: { format: "glb" | "gltf"; maxIssues: number },
  ): Promise<{ issues: { messages: Issue[] } }>;
}
