import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** For teaching and screen sharing: hides patients' names and ids, and file names, which often hold them. */
export const usePrivacy = create(persist(() => ({ hideNames: false }), { name: 'privacy' }));
