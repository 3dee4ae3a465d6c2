import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Workspace } from "./workspace.ts";

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  return useContext(WorkspaceContext) as Workspace;
}
