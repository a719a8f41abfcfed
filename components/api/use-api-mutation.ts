import { useMutation, useQueryClient, type UseMutationResult } from "@tanstack/react-query";
import { toast } from "sonner";
import { request, type ApiError, type ApiRequest } from "./request";

interface MutationOptions<Result, Input> {
  /** The toast that says it worked. */
  success?: string;
  /** The caller shows `error` itself, so no toast does. */
  inlineError?: boolean;
  /** False when the call changes nothing that is on screen. */
  refresh?: boolean;
  onSuccess?: (result: Result, input: Input) => void;
}

/** A call that changes something (POST unless told). When it works, whatever is on screen is read again. */
export function useApiMutation<Result = unknown, Input = void>(
  describe: (input: Input) => ApiRequest,
  { success, inlineError, refresh = true, onSuccess }: MutationOptions<Result, Input> = {},
): UseMutationResult<Result, ApiError, Input> {
  const client = useQueryClient();
  return useMutation<Result, ApiError, Input>({
    mutationFn: (input) => request<Result>({ method: "POST", ...describe(input) }),
    onSuccess: async (result, input) => {
      if (success) toast.success(success);
      onSuccess?.(result, input);
      if (refresh) await client.invalidateQueries();
    },
    onError: (error) => {
      if (!inlineError) toast.error(error.message);
    },
  });
}
